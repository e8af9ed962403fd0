import { activeSkills, deactivate } from '../lifecycle';
import { requireText, SKILL_NAME_PARAMETER } from '../lookup';
import { type Tool, ToolError } from '../tool';

export const unloadSkill: Tool = {
  declaration: {
    name: 'unload_skill',
    description: 'Puts away an active skill whose work is done. Its instructions and tools leave the conversation.',
    parameters: { type: 'object', properties: { skill_name: SKILL_NAME_PARAMETER }, required: ['skill_name'] },
  },
  run(args, call) {
    const name = requireText(args, 'skill_name');
    if (!deactivate(call, name)) throw new ToolError('SKILL_NOT_ACTIVE', `No active skill is named "${name}".`);
    return { skill_name: name, unloaded: true, active_skills: activeSkills(call.turn) };
  },
};
