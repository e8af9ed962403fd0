import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { openDialog } from '@/components/data/dialog';
import { useRun, useSelectedStep, useSourceOf } from '@/components/data/run';
import { openFile, useSelection } from '@/components/data/selection';
import { answersToItsName, useWorkspace } from '@/components/data/workspace';
import { DropHint } from '@/components/import/drop-hint';
import { Button } from '@/components/ui/button';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Empty } from '@/components/ui/states';
import { Tree } from '@/components/ui/tree';
import type { SkillView } from '@/lib/server/api';
import { count } from '@/lib/trace/format';
import { ProblemLine } from './problem-line';
import { serious } from './problems';
import { SkillFile, SkillHead } from './skill-row';
import { fileKey, matching, rowsOf, type SkillRow } from './skill-rows';
import { useActiveSkills } from './use-active-skills';
import { useSkillSwitches } from './use-skill-switches';

export function SkillList(): ReactNode {
  const { skills, problems, folder } = useWorkspace();
  const [filter, setFilter] = useState('');
  const words = useDeferredValue(filter);
  const shown = useMemo(() => matching(skills, words), [skills, words]);
  const ownProblems = serious(problems);
  return (
    <>
      <div className="flex gap-2 px-3 pt-2.5 pb-1.5">
        <input
          type="search"
          aria-label="Filter skills"
          placeholder={skills.length > 0 ? `Filter ${count(skills.length, 'skill')}` : 'Filter skills'}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
          className="field"
        />
        <Button aria-label="New skill" onClick={() => openDialog({ kind: 'new-skill' })}>
          New
        </Button>
      </div>
      {ownProblems.length > 0 && (
        <ScrollBox
          label="Problems of the workspace"
          className="mx-3 my-1 max-h-48 shrink-0 space-y-1.5 rounded-lg border bg-page p-2"
        >
          {ownProblems.map((problem) => (
            <button
              key={JSON.stringify(problem)}
              type="button"
              className="block w-full rounded-md text-left hover:bg-hover"
              onClick={() => openFile('.', problem.file, problem.line)}
            >
              <ProblemLine problem={problem} />
            </button>
          ))}
        </ScrollBox>
      )}
      {shown.length > 0 && <SkillTree key={words} skills={shown} />}
      {shown.length === 0 && skills.length > 0 && <Empty title={`No skill matches “${words}”`} />}
      {skills.length === 0 && (
        <Empty title="No skills yet">
          Drop one here, start one with New, or put a folder with a SKILL.md anywhere in {folder}.
        </Empty>
      )}
      <DropHint />
    </>
  );
}

/** The file that is open, else the one behind the selected step. */
function useSelectedFile(): { skill: string; file: string } | undefined {
  const skill = useSelection((selection) => selection.skill);
  const file = useSelection((selection) => selection.file);
  const ofStep = useSourceOf()(useSelectedStep());
  return skill && file ? { skill, file } : ofStep;
}

function SkillTree({ skills }: { skills: SkillView[] }): ReactNode {
  const { uses, steps } = useRun();
  const active = useActiveSkills();
  const switches = useSkillSwitches();
  const selected = useSelectedFile();
  const selectedKey = selected && fileKey(selected.skill, selected.file);
  // With no file selected, the skill that the chat used last is brought into view.
  const followed = useSourceOf()(steps.findLast((step) => step.skill))?.skill;
  const target = selectedKey ?? followed;
  // A skill unfolds when the chat uses it, until the person folds or unfolds it.
  const [folds, setFolds] = useState(new Map<string, boolean>());
  const [cursor, setCursor] = useState({ key: target, target });
  if (cursor.target !== target) setCursor({ key: target ?? cursor.key, target });

  const rows = useMemo(() => {
    const inUse = (skill: SkillView): boolean => answersToItsName(skill) && uses.has(skill.name ?? '');
    return rowsOf(skills, (skill) => folds.get(skill.id) ?? (skill.id === selected?.skill || inUse(skill)));
  }, [skills, folds, uses, selected?.skill]);

  const fold = ({ skill }: SkillRow, expanded: boolean): void => setFolds(new Map(folds).set(skill.id, expanded));

  function open(row: SkillRow): void {
    if (row.kind === 'skill') fold(row, !row.expanded);
    else if (row.kind === 'file') openFile(row.skill.id, row.file);
    else openFile(row.skill.id, row.problem.file, row.problem.line);
  }

  function draw(row: SkillRow): ReactNode {
    const { skill } = row;
    const use = answersToItsName(skill) ? uses.get(skill.name ?? '') : undefined;
    if (row.kind === 'file') return <SkillFile file={row.file} use={use} />;
    if (row.kind === 'problem') return <ProblemLine problem={row.problem} className="py-1 pr-3 pl-[1.8125rem]" />;
    return (
      <SkillHead
        skill={skill}
        expanded={!!row.expanded}
        active={active.has(skill.name ?? '')}
        use={use}
        on={switches.isOn(skill)}
        hasCursor={row.key === cursor.key}
        onToggle={() => switches.toggle(skill)}
      />
    );
  }

  return (
    <Tree
      label="Skills"
      rows={rows}
      rowHeight={32}
      cursor={cursor.key}
      selected={selectedKey}
      onCursor={({ key }) => setCursor({ key, target })}
      onOpen={open}
      onFold={fold}
      keys={{ ' ': (row) => (row.kind === 'skill' ? switches.toggle(row.skill) : open(row)) }}
    >
      {draw}
    </Tree>
  );
}
