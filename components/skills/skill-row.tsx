import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Switch } from '@/components/ui/switch';
import { isSuiteFile } from '@/lib/evals/suite-names';
import type { SkillView } from '@/lib/server/api';
import { count } from '@/lib/trace/format';
import type { SkillUse } from '@/lib/trace/history';
import { serious } from './problems';
import { OfferButton, SkillActions } from './skill-actions';

const WHY_NOT_OFFERED: Partial<Record<SkillView['standing'], string>> = {
  unlisted: 'Not offered: agent.yaml leaves it out of its skills.',
  shadowed: 'Not offered: an earlier skill has the same name.',
};

interface SkillHeadProps {
  skill: SkillView;
  expanded: boolean;
  active: boolean;
  use: SkillUse | undefined;
  on: boolean | undefined;
  /** Whether Tab reaches the switch. */
  hasCursor: boolean;
  onToggle: () => void;
}

export function SkillHead({ skill, expanded, active, use, on, hasCursor, onToggle }: SkillHeadProps): ReactNode {
  const name = skill.name ?? skill.id;
  const problems = serious(skill.diagnostics);
  const broken = skill.standing === 'broken';
  const refusals = skill.diagnostics.filter(({ refusedBy }) => refusedBy?.includes('adk'));
  const reason = WHY_NOT_OFFERED[skill.standing] ?? (broken && !expanded ? problems[0]?.message : undefined);
  return (
    <div className="py-1 pr-2 pl-2.5">
      <div className={clsx('flex min-h-6 items-center gap-1.5', on === undefined && 'pr-1.25')}>
        <ChevronRight size={13} className={clsx('shrink-0 text-muted', expanded && 'rotate-90')} />
        <span title={skill.id} className={clsx('mr-auto truncate font-semibold', !on && 'text-muted')}>
          {name}
        </span>
        <Standing skill={skill} active={active} use={use} on={on} />
        {on !== undefined && (
          <Switch on={on} aria-label={`Offer ${name}`} tabIndex={hasCursor ? 0 : -1} onClick={onToggle} />
        )}
      </div>
      <div className="space-y-1 pr-1.5 pl-[1.1875rem] text-muted text-xs">
        {!broken && (!skill.adk || problems.length > 0) && (
          <p className="flex items-center gap-2 pb-0.5">
            {!skill.adk && (
              <Badge tone="warn" title={refusals.map(({ message }) => message).join('\n')}>
                ADK refuses
              </Badge>
            )}
            {problems.length > 0 && count(problems.length, 'problem')}
          </p>
        )}
        {reason && <p className="line-clamp-3 wrap-anywhere">{reason}</p>}
        {skill.standing === 'unlisted' && <OfferButton skill={skill} reachable={hasCursor} />}
        {expanded && skill.description && (
          <p title={skill.description} className="line-clamp-2 wrap-anywhere">
            {skill.description}
          </p>
        )}
        {expanded && <SkillActions skill={skill} reachable={hasCursor} />}
      </div>
    </div>
  );
}

function Standing({ skill, active, use, on }: Pick<SkillHeadProps, 'skill' | 'active' | 'use' | 'on'>): ReactNode {
  if (skill.standing === 'broken') {
    const errors = skill.diagnostics.filter(({ severity }) => severity === 'error').length;
    return <Badge tone="bad">{errors ? count(errors, 'error') : 'broken'}</Badge>;
  }
  if (on && active) return <Badge tone="L2">active</Badge>;
  if (on && use?.loaded) return <span className="shrink-0 text-2xs text-l2">was loaded</span>;
  if (on && use) return <span className="shrink-0 text-2xs text-l3">files used</span>;
  const offered = skill.source === 'registry' ? 'in registry' : 'offered';
  return <span className="shrink-0 text-2xs text-muted">{on ? offered : on === false ? 'off' : skill.standing}</span>;
}

/** A file has a standing once the chat has touched its skill. The skill's own tests are not there to be used. */
export function SkillFile({ file, use }: { file: string; use: SkillUse | undefined }): ReactNode {
  const isMain = file.toLowerCase() === 'skill.md';
  const done = isMain ? use?.loaded && 'loaded' : use?.files.get(file);
  const mark = done || (use && !isSuiteFile(file) && 'unused');
  const slash = file.lastIndexOf('/');
  const colour = isMain ? 'text-l2' : 'text-l3';
  return (
    <div className="flex h-6.5 items-center gap-2 pr-3.5 pl-[1.8125rem]">
      <span title={file} className="flex min-w-0 flex-1 font-mono text-xs">
        {/* The folder gives way first, down to one letter. */}
        {slash > 0 && (
          <span className={clsx('truncate', slash > 1 ? 'min-w-[2ch]' : 'shrink-0')}>{file.slice(0, slash)}</span>
        )}
        <span className={clsx('shrink-0 truncate', slash > 0 ? 'max-w-[calc(100%-2ch)]' : 'max-w-full')}>
          {file.slice(Math.max(slash, 0))}
        </span>
      </span>
      {mark && <span className={clsx('shrink-0 text-2xs', done ? colour : 'text-muted')}>{mark}</span>}
    </div>
  );
}
