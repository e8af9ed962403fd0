import type { Skill } from '../skills/skill';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#x27;' };

function element(tag: string, text: string): string {
  return `<${tag}>\n${text.replace(/[&<>"']/g, (char) => ENTITIES[char] ?? char)}\n</${tag}>`;
}

const catalogues = new WeakMap<object, string>();

/** L1: the name and description of each skill. */
export function catalogueOf(skills: ReadonlyMap<string, Skill>): string {
  let catalogue = catalogues.get(skills);
  if (catalogue === undefined) {
    const items = [...skills.values()].map(({ frontmatter: { name, description } }) =>
      ['<skill>', element('name', name), element('description', description), '</skill>'].join('\n'),
    );
    catalogue = ['<available_skills>', ...items, '</available_skills>'].join('\n');
    catalogues.set(skills, catalogue);
  }
  return catalogue;
}
