import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Level } from '@/lib/trace/step';
import { LEVEL_NAMES } from './step-words';

const MEANINGS: [Level, string][] = [
  ['L1', 'The model lists the names and descriptions.'],
  ['L2', 'It loads the SKILL.md of one that fits.'],
  ['L3', 'It reads references and runs scripts.'],
];

/** Stands in the timeline until there is a step to show. */
export function LevelGuide(): ReactNode {
  return (
    <div className="m-auto space-y-3 p-5">
      <p className="font-medium">Each step of the agent will show here</p>
      {MEANINGS.map(([level, meaning]) => (
        <p key={level} className="flex gap-2.5 text-muted">
          <Badge tone={level} className="mt-px w-6.5">
            {level}
          </Badge>
          <span>
            <span className="text-ink">{LEVEL_NAMES[level]}.</span> {meaning}
          </span>
        </p>
      ))}
    </div>
  );
}
