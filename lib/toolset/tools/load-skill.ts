import type { Skill } from '../../skills/skill';
import { injectState } from '../inject-state';
import { activate, modeOf } from '../lifecycle';
import { requireSkill, requireText, SKILL_NAME_PARAMETER } from '../lookup';
import { skillVersion } from '../skill-version';
import { type Call, type Tool, warn } from '../tool';

export const loadSkill: Tool = {
  declaration: {
    name: 'load_skill',
    description: 'Gives the full instructions of one skill and the paths of its files, and makes it active.',
    parameters: { type: 'object', properties: { skill_name: SKILL_NAME_PARAMETER }, required: ['skill_name'] },
  },
  run(args, call) {
    const name = requireText(args, 'skill_name');
    const skill = requireSkill(call, name);
    call.notes.skillVersion = skillVersion(skill);
    const unloaded = activate(call, skill);
    const { additionalTools, serverProblems = [] } = call.turn.agent;
    const wanted = [skill.frontmatter.metadata.adk_additional_tools ?? []].flat();
    if (wanted.some((tool) => !additionalTools.has(String(tool))))
      for (const problem of serverProblems) warn(call, problem);
    return {
      skill_name: name,
      instructions: instructionsOf(skill, call),
      frontmatter: skill.frontmatter,
      ...(skill.resourcePaths.length > 0 && { resources: skill.resourcePaths }),
      ...(unloaded.length > 0 && { unloaded_skills: unloaded }),
      ...(modeOf(call.turn.agent, name) === 'ephemeral' && {
        lifecycle_notice: 'This skill lasts until the end of this turn. Load it again if a later turn needs it.',
      }),
    };
  },
};

function instructionsOf(skill: Skill, call: Call): string {
  if (skill.frontmatter.metadata.adk_inject_state !== true) return skill.instructions;
  const { text, missing } = injectState(skill.instructions, call.turn);
  for (const key of new Set(missing)) {
    warn(
      call,
      `The state has no "${key}", so {${key}} stayed as it is. ADK would end the turn here; write {${key}?} if it is optional.`,
    );
  }
  return text;
}
