import clsx from 'clsx';
import { Sparkles, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { toast } from 'sonner';
import { useStatus } from '@/components/data/workspace';
import { Button, IconButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import type { Batch, TriggerPlan } from '@/lib/evals/batch';
import { type PromptTally, tallyPrompts } from '@/lib/evals/triggers/report';
import type { TriggerQuery } from '@/lib/evals/triggers/trigger-set';
import type { WordMatch } from '@/lib/evals/triggers/word-match';
import { SIMULATOR } from '@/lib/models/catalogue';
import type { SuiteView } from '@/lib/server/evals-api';
import { oneLine } from '@/lib/trace/format';
import { DraftDialog } from './draft-dialog';
import { useEditSuite } from './evals-data';
import { Blank, Block, ShouldSelect, useFirst } from './parts';
import { NewPrompt, PromptText } from './prompt-inputs';
import { RunCells } from './run-cells';
import { quoted } from './word-match-summary';

/** In a narrow pane, the prompt gets a line of its own and the other cells share the next ones. */
const ROW =
  'grid grid-cols-[8rem_minmax(0,1fr)_1.75rem] items-start gap-x-2 px-1.5 @3xl:grid-cols-[minmax(0,1fr)_8rem_11rem_12rem_1.75rem] @max-3xl:*:first:col-span-3 @max-3xl:*:nth-4:order-1 @max-3xl:*:nth-4:col-span-3 @max-3xl:*:nth-4:px-2';

interface PromptTableProps {
  suite: SuiteView;
  matches: WordMatch[];
  batch: Batch<TriggerPlan> | undefined;
  tallies: PromptTally[];
  before: Batch<TriggerPlan> | undefined;
  /** Whether to list the batch's prompts that the file no longer has. */
  showsRemoved: boolean;
}

function keyOf({ query, should_trigger }: TriggerQuery): string {
  return `${should_trigger} ${query}`;
}

function byPrompt<Query extends TriggerQuery>(queries: readonly Query[]): Map<string, Query> {
  return new Map(queries.map((each) => [keyOf(each), each]));
}

export function PromptTable({ suite, matches, batch, tallies, before, showsRemoved }: PromptTableProps): ReactNode {
  const { skill, triggerSet } = suite;
  const { mutate } = useEditSuite(skill);
  const [drafting, setDrafting] = useState(false);
  const isSimulated = useStatus().model === SIMULATOR;
  const [rows, more] = useFirst(triggerSet.queries, 100);
  const [now, inFile] = [byPrompt(tallies), byPrompt(triggerSet.queries)];
  const earlier = useMemo(() => byPrompt(before ? tallyPrompts(before) : []), [before]);
  const removed = showsRemoved ? tallies.filter((tally) => !inFile.has(keyOf(tally))) : [];

  const add = (queries: TriggerQuery[], onSuccess?: () => void): void =>
    mutate({ prompts: { add: queries } }, { onSuccess });
  const remove = (at: number, row: TriggerQuery): void => {
    mutate({ prompts: { at, was: row.query } });
    toast(`Removed “${oneLine(row.query)}”`, { action: { label: 'Undo', onClick: () => add([row]) } });
  };
  const resultOf = (tally: PromptTally | undefined): ReactNode =>
    batch && tally ? (
      <RunCells batch={batch.id} skill={skill} tally={tally} before={earlier.get(keyOf(tally))} />
    ) : (
      <span className="text-muted text-xs @max-3xl:hidden">Not run</span>
    );
  const draft = (
    <Button
      disabled={isSimulated || !!(suite.problem ?? triggerSet.problem)}
      title={isSimulated ? 'The simulator cannot draft prompts.' : undefined}
      onClick={() => setDrafting(true)}
    >
      <Sparkles size={13} /> Draft with the model
    </Button>
  );

  return (
    <Block title="Prompts" hint={`Saved as you edit, in ${triggerSet.file}`} actions={draft}>
      {triggerSet.problem && (
        <Notice tone="bad" role="alert">
          {triggerSet.problem}
        </Notice>
      )}
      {!triggerSet.problem && rows.length === 0 && (
        <Blank title="No prompts yet">
          Write a few that should load this skill, and a few near misses that share its words but should not. You can
          also add any prompt from a chat.
        </Blank>
      )}
      {rows.length + removed.length > 0 && (
        <table
          aria-label="Prompts and their results"
          className="block overflow-hidden rounded-lg border text-left *:block"
        >
          <thead className="bg-panel text-muted text-xs @max-3xl:sr-only">
            <tr className={clsx(ROW, 'py-1.5 *:font-medium')}>
              <th className="px-2">Prompt</th>
              <th className="px-2">Expected</th>
              <th>Word match</th>
              <th>Runs</th>
              <th>
                <span className="sr-only">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody className="*:border-t *:py-1 @max-3xl:*:first:border-t-0">
            {rows.map((row, at) => (
              <tr key={at} className={ROW}>
                <td>
                  <PromptText
                    label={`Prompt ${at + 1}`}
                    text={row.query}
                    onCommit={(query) => mutate({ prompts: { at, was: row.query, set: { ...row, query } } })}
                  />
                </td>
                <td>
                  <ShouldSelect
                    quiet
                    label={`Expected of prompt ${at + 1}`}
                    value={row.should_trigger}
                    onChange={(should_trigger) =>
                      mutate({ prompts: { at, was: row.query, set: { ...row, should_trigger } } })
                    }
                  />
                </td>
                <td className="py-1.25 text-xs wrap-anywhere">{matches[at] && <MatchCell match={matches[at]} />}</td>
                <td className="py-0.5">{resultOf(now.get(keyOf(row)))}</td>
                <td>
                  <IconButton
                    icon={Trash2}
                    label={`Remove prompt ${at + 1}`}
                    className="align-top"
                    onClick={() => remove(at, row)}
                  />
                </td>
              </tr>
            ))}
            {removed.map((tally) => (
              <tr key={tally.cells[0]?.slot} className={clsx(ROW, 'text-muted')}>
                <td className="px-2 py-1 wrap-anywhere">{tally.query}</td>
                <td className="px-2 py-1.25 text-xs">{tally.should_trigger ? 'Should load' : 'Should not load'}</td>
                <td className="py-1.25 text-xs">No longer in the file</td>
                <td className="py-0.5">{resultOf(tally)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
      {!triggerSet.problem && <NewPrompt onAdd={add} />}
      {drafting && <DraftDialog skill={skill} onClose={() => setDrafting(false)} />}
    </Block>
  );
}

function MatchCell({ match: { wins, agrees, rank, words, rival } }: { match: WordMatch }): ReactNode {
  const own = wins ? 'First' : !rank ? 'No word shared' : rank === 1 ? 'Too weak' : `Rank ${rank}`;
  return (
    <>
      <span className={agrees ? 'text-muted' : 'font-medium text-warn'}>
        <span className="@3xl:hidden">Word match: </span>
        {own}
        {words.length > 0 && `, on ${quoted(words)}`}
      </span>
      {rival && (
        <span className="block text-warn">
          {rival.name} {wins ? 'is close' : 'leads'}, on {quoted(rival.matchedWords)}
        </span>
      )}
    </>
  );
}
