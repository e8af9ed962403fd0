import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { requestJson } from '@/components/data/http';
import { useStatus, useWorkspace } from '@/components/data/workspace';
import { preloadEditor } from '@/components/editor/editor';
import { Button } from '@/components/ui/button';
import { DialogActions } from '@/components/ui/dialog';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Select } from '@/components/ui/select';
import { Notice } from '@/components/ui/states';
import { Tree } from '@/components/ui/tree';
import type { ClashChoice, ImportCommit, ImportPlan, PlannedSkill } from '@/lib/server/import-api';
import { toValidName } from '@/lib/skills/names';
import { count } from '@/lib/trace/format';
import { ClashButtons, PlanRow } from './plan-row';

const FILTER_FROM = 8;

interface PlanFormProps {
  plan: ImportPlan;
  /** The name of what was brought, which a new workspace is named after. */
  origin: string;
  /** Why some of it yielded no skill. */
  leftOut: string[];
  busy: boolean;
  onSubmit: (choice: ImportCommit) => void;
  onCancel: () => void;
  children: ReactNode;
}

export function PlanForm({ plan, origin, leftOut, busy, onSubmit, onCancel, children }: PlanFormProps): ReactNode {
  const here = useWorkspace().name;
  const { workspaces } = useStatus();
  /** Empty for a new workspace. */
  const [target, setTarget] = useState(here);
  const [newName, setNewName] = useState(() => freeName(origin, workspaces));
  const [unpicked, setUnpicked] = useState<ReadonlySet<string>>(new Set());
  const [answers, setAnswers] = useState<Record<string, ClashChoice>>({});
  const [filter, setFilter] = useState('');
  const [cursor, setCursor] = useState<string>();
  const submit = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    submit.current?.focus();
    // A lone skill is opened when it arrives. The editor loads while the person reads, and not while they start to chat.
    if (plan.skills.length === 1) preloadEditor();
  }, [plan]);

  const elsewhere = useQuery({
    queryKey: ['import', plan.id, target],
    queryFn: () =>
      requestJson<ImportPlan>(`/api/imports/${plan.id}?${new URLSearchParams(target ? { workspace: target } : {})}`),
    enabled: target !== here,
    gcTime: 0,
    meta: { hasNoPlaceForError: true },
  });
  const isCurrent = target === here || elsewhere.isSuccess;
  const { skills } = (target !== here && elsewhere.data) || plan;
  const rows = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    return skills
      .filter(({ name, path, description }) => `${name} ${path} ${description}`.toLowerCase().includes(wanted))
      .map((skill) => ({ key: skill.id, skill }));
  }, [skills, filter]);

  const answerOf = ({ id, clash }: PlannedSkill): ClashChoice | undefined =>
    clash &&
    [answers[id], clash.identical ? 'skip' : 'keep-both', 'skip'].find((each): each is ClashChoice =>
      clash.choices.some((choice) => choice === each),
    );
  const byId = useMemo(() => new Map(skills.map((skill) => [skill.id, skill])), [skills]);
  const comesAlong = ({ within = '' }: PlannedSkill): boolean => {
    const outer = byId.get(within);
    return !!outer && arrives(outer);
  };
  const arrives = (skill: PlannedSkill): boolean =>
    comesAlong(skill) || (!unpicked.has(skill.id) && answerOf(skill) !== 'skip');
  const arriving = skills.filter(arrives);
  const clashing = skills.filter((skill) => skill.clash && !unpicked.has(skill.id) && !comesAlong(skill));

  function pick(ids: string[], on: boolean): void {
    const next = new Set(unpicked);
    for (const id of ids) next[on ? 'delete' : 'add'](id);
    setUnpicked(next);
  }

  const answer = (some: PlannedSkill[], choice: ClashChoice): void =>
    setAnswers({ ...answers, ...Object.fromEntries(some.map(({ id }) => [id, choice])) });
  const toggle = ({ key }: { key: string }): void => pick([key], unpicked.has(key));
  const shownIds = rows.map(({ key }) => key);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const choices = arriving.map((skill) => ({ id: skill.id, onClash: answerOf(skill) }));
        onSubmit({ workspace: target || newName.trim(), create: !target, skills: choices });
      }}
    >
      {skills.length > 1 && (
        <div className="mb-2 flex items-center gap-1">
          {skills.length >= FILTER_FROM && (
            <input
              type="search"
              aria-label="Filter what was found"
              placeholder="Filter"
              value={filter}
              onChange={({ target }) => setFilter(target.value)}
              onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
              className="field mr-1"
            />
          )}
          <Button look="link" className="ml-auto" onClick={() => pick(shownIds, true)}>
            Pick {filter ? 'these' : 'all'}
          </Button>
          <Button look="link" onClick={() => pick([...byId.keys()], false)}>
            Pick none
          </Button>
        </div>
      )}
      <div className="flex max-h-[42dvh] flex-col overflow-hidden rounded-lg border">
        {rows.length === 0 && <p className="p-3 text-muted">No skill matches “{filter}”.</p>}
        {rows.length > 0 && (
          <Tree
            label="Found skills"
            rows={rows}
            rowHeight={56}
            cursor={cursor}
            selected={undefined}
            onCursor={({ key }) => setCursor(key)}
            onOpen={toggle}
            keys={{ ' ': toggle }}
          >
            {(row) => (
              <PlanRow
                skill={row.skill}
                picked={!unpicked.has(row.key)}
                comesAlong={comesAlong(row.skill)}
                answer={answerOf(row.skill)}
                onToggle={() => toggle(row)}
                onAnswer={(choice) => answer([row.skill], choice)}
              />
            )}
          </Tree>
        )}
      </div>
      {clashing.length > 1 && (
        <div className="mt-2 flex flex-wrap items-center justify-between gap-2">
          {clashing.length} names are taken. For all of them:
          <ClashButtons
            label="For every name that is taken"
            choices={['replace', 'keep-both', 'skip']}
            value={new Set(clashing.map(answerOf)).size === 1 ? clashing.map(answerOf)[0] : undefined}
            onChange={(choice) => answer(clashing, choice)}
          />
        </div>
      )}
      {leftOut.length > 0 && (
        <ScrollBox label="Left out" className="mt-3 max-h-28">
          <Notice tone="warn">{`Left out:\n${leftOut.join('\n')}`}</Notice>
        </ScrollBox>
      )}
      <div className="mt-3 flex flex-wrap items-center gap-2">
        <span aria-hidden>Into</span>
        <Select aria-label="Into the workspace" value={target} onChange={(event) => setTarget(event.target.value)}>
          {workspaces.map(({ name }) => (
            <option key={name} value={name}>
              {name === here ? `This workspace (${name})` : name}
            </option>
          ))}
          <option value="">A new workspace</option>
        </Select>
        {!target && (
          <input
            aria-label="Name of the new workspace"
            required
            value={newName}
            onChange={(event) => setNewName(event.target.value)}
            className="field flex-1 basis-40"
          />
        )}
      </div>
      {children}
      <DialogActions>
        <Button onClick={onCancel}>Cancel</Button>
        <Button ref={submit} look="primary" type="submit" disabled={!isCurrent || arriving.length === 0} busy={busy}>
          {arriving.length === 0 ? 'Nothing to import' : `Import ${count(arriving.length, 'skill')}`}
        </Button>
      </DialogActions>
    </form>
  );
}

function freeName(origin: string, workspaces: { name: string }[]): string {
  const stem = toValidName(origin.replace(/\.(?:zip|skill|md|git)$/i, '')).slice(0, 60) || 'imported';
  const taken = new Set(workspaces.map(({ name }) => name.toLowerCase()));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  return name;
}
