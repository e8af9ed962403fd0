import { requireText } from '../lookup';
import type { Tool } from '../tool';

export const searchSkills: Tool = {
  declaration: {
    name: 'search_skills',
    description: 'Looks in the registry for skills that are not in the catalogue. Load what it finds by name.',
    parameters: {
      type: 'object',
      properties: { query: { type: 'string', description: 'A few words about the task.' } },
      required: ['query'],
    },
  },
  run(args, { turn: { agent } }) {
    const wanted = new Set(wordsOf(requireText(args, 'query')));
    const result = [...(agent.registry?.values() ?? [])]
      .map((skill) => skill.frontmatter)
      .filter(({ name }) => !agent.skills.has(name))
      .filter(({ name, description }) => wordsOf(`${name} ${description}`).some((word) => wanted.has(word)));
    return { result };
  },
};

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}
