import { isObject } from '../../trace/event';
import type { SkillSummary } from './ranking';

const ENTRY = /<skill>\s*<name>([^<]*)<\/name>\s*<description>([^<]*)<\/description>/g;
const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };

/** The same catalogue gives the same list, so that the ranking can keep its index. */
let latest = { text: '', skills: [] as SkillSummary[] };

/** The skills in a `list_skills` result or a system instruction. */
export function readCatalogue(text: unknown): SkillSummary[] {
  if (typeof text !== 'string') return [];
  if (text === latest.text) return latest.skills;
  const skills = [...text.matchAll(ENTRY)].map(([, name = '', description = '']) => ({
    name: plain(name),
    description: plain(description),
  }));
  latest = { text, skills };
  return skills;
}

export function readSearchResult(result: unknown): SkillSummary[] {
  const found = Array.isArray(result) ? result.filter(isObject) : [];
  return found.map(({ name, description }) => ({ name: String(name), description: String(description ?? '') }));
}

function plain(xml: string): string {
  return xml.trim().replace(/&(?:amp|lt|gt|quot|#x27);/g, (entity) => ESCAPES[entity] ?? entity);
}
