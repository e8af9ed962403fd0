import { catalogueOf } from '../catalogue';
import type { Tool } from '../tool';

export const listSkills: Tool = {
  declaration: {
    name: 'list_skills',
    description: 'Gives the name and description of every skill that you can load.',
    parameters: { type: 'object', properties: {} },
  },
  run: (_args, { turn }) => ({ result: catalogueOf(turn.agent.skills) }),
};
