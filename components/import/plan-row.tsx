import type { ReactNode } from 'react';
import { serious } from '@/components/skills/problems';
import { Badge } from '@/components/ui/badge';
import type { Clash, ClashChoice, PlannedSkill } from '@/lib/server/import-api';
import { count, formatBytes } from '@/lib/trace/format';

interface PlanRowProps {
  skill: PlannedSkill;
  picked: boolean;
  /** It lies inside a skill that is being imported. */
  comesAlong: boolean;
  answer: ClashChoice | undefined;
  onToggle: () => void;
  onAnswer: (choice: ClashChoice) => void;
}

export function PlanRow({ skill, picked, comesAlong, answer, onToggle, onAnswer }: PlanRowProps): ReactNode {
  const { name, folder, path, description, files, bytes, clash, usable, diagnostics } = skill;
  const reason = usable ? diagnostics.find(({ refusedBy }) => refusedBy?.length) : serious(diagnostics)[0];
  return (
    <div className="flex gap-2.5 px-3 py-2">
      <input
        type="checkbox"
        aria-label={`Import ${name ?? folder}`}
        tabIndex={-1}
        checked={picked || comesAlong}
        disabled={comesAlong}
        onChange={onToggle}
        className="mt-0.5 size-4 shrink-0 accent-accent"
      />
      <div className="min-w-0 flex-1 text-muted text-xs">
        <div className="flex items-center gap-2">
          <span title={path} className="truncate font-semibold text-ink text-sm">
            {name ?? folder}
          </span>
          <span className="whitespace-nowrap text-2xs max-sm:hidden">
            {count(files.length, 'file')}, {formatBytes(bytes)}
          </span>
          <span className="flex-1" />
          <Verdict skill={skill} />
        </div>
        <p title={description ?? undefined} className="truncate">
          {description ?? path}
        </p>
        {reason && <p className="line-clamp-3 text-ink wrap-anywhere">{reason.message}</p>}
        {comesAlong && <p>It lies inside another skill, and comes with it.</p>}
        {clash && picked && !comesAlong && (
          <div className="mt-1 flex flex-wrap items-center justify-between gap-x-2 gap-y-1">
            <p className="min-w-0 flex-1 basis-48 text-ink wrap-anywhere">
              {whatClashes(clash, path)} {answer === 'keep-both' && `This one becomes ${clash.otherName}.`}
            </p>
            <ClashButtons
              label={`The name of ${name ?? folder} is taken`}
              choices={clash.choices}
              value={answer}
              onChange={onAnswer}
            />
          </div>
        )}
      </div>
    </div>
  );
}

function Verdict({ skill: { usable, adk, spec, diagnostics } }: { skill: PlannedSkill }): ReactNode {
  if (!usable) return <Badge tone="bad">Needs mending</Badge>;
  if (!adk || !spec)
    return <Badge tone="warn">{adk ? 'Spec refuses' : spec ? 'ADK refuses' : 'ADK and spec refuse'}</Badge>;
  const warnings = serious(diagnostics).length;
  return <Badge tone="good">Valid{warnings > 0 && `, ${count(warnings, 'warning')}`}</Badge>;
}

function whatClashes(clash: Clash, path: string): string {
  if (clash.identical) return 'The workspace already has exactly this skill.';
  if (clash.with === 'import') return `${path} has the same name as ${clash.path}.`;
  return clash.with === 'skill' ? 'The workspace has a skill of this name.' : `The folder ${clash.path} is taken.`;
}

const LABELS: Record<ClashChoice, string> = { replace: 'Replace', 'keep-both': 'Keep both', skip: 'Skip' };

interface ClashButtonsProps {
  label: string;
  choices: ClashChoice[];
  value: ClashChoice | undefined;
  onChange: (choice: ClashChoice) => void;
}

export function ClashButtons({ label, choices, value, onChange }: ClashButtonsProps): ReactNode {
  return (
    <fieldset aria-label={label} className="flex shrink-0 rounded-lg border bg-page p-px">
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === value}
          onClick={() => onChange(choice)}
          className="h-6 rounded-md px-2 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-selected aria-pressed:text-accent"
        >
          {LABELS[choice]}
        </button>
      ))}
    </fieldset>
  );
}
