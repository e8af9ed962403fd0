import clsx from 'clsx';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import type { SkillView } from '@/lib/server/api';
import { formatNumber } from '@/lib/trace/format';
import { setDraft } from './draft';

const MOST_SHOWN = 6;
const UNFINISHED_COMMAND = /^\/(?:skill )?(\S*)$/;

interface Completion {
  list: ReactNode;
  /** For the text box that the list belongs to. */
  aria: { 'aria-controls'?: string; 'aria-activedescendant'?: string };
  /** Returns whether the key was the list's. */
  handleKey: (event: KeyboardEvent) => boolean;
}

/** Offers skill names while the draft is a slash and the start of one. */
export function useSkillCompletion(draft: string): Completion {
  const { skills } = useWorkspace();
  const id = useId();
  const [moved, setMoved] = useState({ draft, index: 0, dismissed: false });
  const { index, dismissed } = moved.draft === draft ? moved : { index: 0, dismissed: false };
  const typed = dismissed ? undefined : UNFINISHED_COMMAND.exec(draft)?.[1]?.toLowerCase();
  const matches = typed === undefined ? [] : matchesOf(skills, typed);
  const shown = matches.slice(0, MOST_SHOWN);
  const current = shown[index];
  if (!current) return { list: null, aria: {}, handleKey: () => false };

  const pick = ({ name }: SkillView): void => setDraft(name === 'skill' ? '/skill skill ' : `/${name} `);
  const move = (by: number): void => setMoved({ draft, index: (index + by + shown.length) % shown.length, dismissed });
  const keys: Record<string, () => void> = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    Enter: () => pick(current),
    Tab: () => pick(current),
    Escape: () => setMoved({ draft, index, dismissed: true }),
  };

  const list = (
    <div className="absolute inset-x-0 bottom-full z-20 mb-1.5 rounded-xl border bg-page p-1 shadow-lg">
      <p className="px-2.5 py-1 text-muted text-xs">
        Load a skill before the model answers
        {matches.length > MOST_SHOWN && ` · ${MOST_SHOWN} of ${formatNumber(matches.length)}`}
      </p>
      <div id={id} role="listbox" aria-label="Skills to force">
        {shown.map((skill, position) => (
          // biome-ignore lint/a11y/useFocusableInteractive: the text box keeps the focus and names the active option
          <div
            key={skill.id}
            id={`${id}-${position}`}
            role="option"
            aria-selected={skill === current}
            onMouseDown={(event) => {
              event.preventDefault();
              pick(skill);
            }}
            className={clsx(
              'flex cursor-pointer gap-2 rounded-lg px-2.5 py-1.5',
              skill === current ? 'bg-selected' : 'hover:bg-hover',
            )}
          >
            <span className="max-w-full shrink-0 truncate font-medium">/{skill.name}</span>
            <span className="truncate text-muted">{skill.description}</span>
          </div>
        ))}
      </div>
    </div>
  );

  return {
    list,
    aria: { 'aria-controls': id, 'aria-activedescendant': `${id}-${index}` },
    handleKey: (event) => {
      const action = event.shiftKey ? undefined : keys[event.key];
      if (!action) return false;
      event.preventDefault();
      action();
      return true;
    },
  };
}

/** Names that start with the text come before those that only contain it. */
function matchesOf(skills: SkillView[], typed: string): SkillView[] {
  const place = ({ name }: SkillView): number => name?.toLowerCase().indexOf(typed) ?? -1;
  return skills
    .filter((skill) => skill.standing === 'offered' && place(skill) >= 0)
    .sort((a, b) => place(a) - place(b));
}
