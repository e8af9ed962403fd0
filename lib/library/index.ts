// What `import … from "skillyard"` gives.
export { defineSkill, type SkillDefinition } from '../skills/define-skill';
export type { Skill } from '../skills/skill';
export type { AdditionalTool } from './additional-tools';
export { loadSkills } from './load-skills';
export { type SkillToolset, type SkillToolsetOptions, skillToolset } from './skill-toolset';
