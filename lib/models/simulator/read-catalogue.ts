import { isObject } from '../../trace/event';
import type { SkillSummary } from './ranking';

const ENTRY = /<skill>\s*<name>([^<]*)<\/name>\s*<description>([^<]*)<\/description>/g;
const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };

/** The skills in a `list_skills` result or a system instruction; undefined if it holds no catalogue. */
export function readCatalogue(text: unknown): SkillSummary[] | undefined {
  if (typeof text !== 'string' || !text.includes('</available_skills>')) return undefined;
  return [...text.matchAll(ENTRY)].map(([, name = '', description = '']) => ({
    name: plain(name),
    description: plain(description),
  }));
}

export function readSearchResult(result: unknown): SkillSummary[] {
  const found = Array.isArray(result) ? result.filter(isObject) : [];
  return found.map(({ name, description }) => ({ name: String(name), description: String(description ?? '') }));
}

function plain(xml: string): string {
  return xml.trim().replace(/&(?:amp|lt|gt|quot|#x27);/g, (entity) => ESCAPES[entity] ?? entity);
}
