import { useState } from 'react';
import { useSavePreferences, useWorkspace } from '@/components/data/workspace';
import type { SkillView } from '@/lib/server/api';

interface SkillSwitches {
  /** Undefined for a skill that would not be offered anyway. */
  isOn: (skill: SkillView) => boolean | undefined;
  toggle: (skill: SkillView) => void;
}

/** A switch moves at once, and moves back if the server refuses. */
export function useSkillSwitches(): SkillSwitches {
  const { skills } = useWorkspace();
  const save = useSavePreferences();
  const [asked, setAsked] = useState<string[]>();
  const off = asked ?? skills.flatMap(({ standing, name }) => (standing === 'off' && name ? name : []));

  function isOn({ standing, name }: SkillView): boolean | undefined {
    return name && (standing === 'offered' || standing === 'off') ? !off.includes(name) : undefined;
  }

  function toggle(skill: SkillView): void {
    const on = isOn(skill);
    if (on === undefined || !skill.name) return;
    const disabledSkills = on ? [...off, skill.name] : off.filter((name) => name !== skill.name);
    setAsked(disabledSkills);
    save.mutate({ disabledSkills }, { onSettled: () => setAsked(undefined) });
  }

  return { isOn, toggle };
}
