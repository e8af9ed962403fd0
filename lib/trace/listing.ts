import { isObject } from './event';
import type { Step } from './step';

const ENTRY = /^<name>\n(.*)\n<\/name>\n<description>\n([^<]*)\n<\/description>$/gm;
const CHARACTERS: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };

/** The description of each skill that a listing or a search gave, by name and in order. */
export function listedSkills({ tool, response }: Step): Map<string, string> | undefined {
  const result = response?.result;
  if (tool === 'search_skills' && Array.isArray(result)) {
    return new Map(result.filter(isObject).map(({ name, description }) => [String(name), String(description)]));
  }
  if (tool !== 'list_skills' || typeof result !== 'string' || !result.startsWith('<available_skills>'))
    return undefined;
  const plain = (text = ''): string => text.replace(/&[#\w]+;/g, (entity) => CHARACTERS[entity] ?? entity);
  return new Map([...result.matchAll(ENTRY)].map(([, name, description]) => [plain(name), plain(description)]));
}
