import type { ReactNode } from 'react';
import { useRequestHead } from '@/components/data/requests';
import { useRun } from '@/components/data/run';
import { useWorkspace } from '@/components/data/workspace';
import { CatalogueList } from '@/components/inspector/catalogue-list';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Pending } from '@/components/ui/states';
import { requestUpTo } from '@/lib/trace/context';
import { activatedSkills } from '@/lib/trace/state';
import type { Turn } from '@/lib/trace/step';

/** Says so when a turn was answered without loading a skill, and shows what the model had to choose from. */
export function NoSkillLoaded({ turn }: { turn: Turn }): ReactNode {
  const { agentName } = useWorkspace();
  if (turn.steps.some(({ tool, outcome }) => tool === 'load_skill' && outcome !== 'error')) return null;
  const earlier = activatedSkills(turn.stateBefore, agentName);
  return (
    <Disclosure
      summary={
        <>
          {earlier.length > 0 ? (
            <Badge tone="muted">No new skill loaded</Badge>
          ) : (
            <Badge tone="warn">No skill loaded</Badge>
          )}
          <span className="truncate text-muted text-xs">
            {earlier.length > 0 && `Loaded earlier: ${earlier.join(', ')}. `}See the catalogue that the model got
          </span>
        </>
      }
    >
      <Catalogue turn={turn} />
    </Disclosure>
  );
}

function Catalogue({ turn }: { turn: Turn }): ReactNode {
  const { steps, entries } = useRun();
  const listed = steps.findLast(
    (step) => step.tool === 'list_skills' && step.outcome === 'ok' && step.entryIndex < turn.end,
  );
  const request = entries[requestUpTo(entries, turn.end - 1) ?? -1]?.notes.request;
  const inInstruction = request?.headTokens.catalogue ? request.head : undefined;
  const head = useRequestHead(inInstruction);
  if (inInstruction && !head.data) return <Pending query={head} what="the catalogue" />;

  const catalogue = head.data?.system ?? listed?.response?.result;
  const advice = catalogue
    ? 'The model chooses by these names and descriptions alone. Sharpen a description, or type / to force a skill.'
    : 'The model never listed the skills, so it saw no description. Type / to force a skill.';
  return (
    <>
      <p className="text-muted">{advice}</p>
      {!!catalogue && (
        <ScrollBox label="Catalogue" className="max-h-64 rounded-lg">
          <CatalogueList source={catalogue} />
        </ScrollBox>
      )}
    </>
  );
}
