import { pathBelow } from '../skills/paths';
import { decodeText } from '../skills/text';
import { readWorkspaceFile } from './folder-tree';
import type { Workspace } from './workspace';

const EVALS_FILE = 'evals/evals.json';
const MOST = 4;

/** Those in agent.yaml; else the first prompt in the evals of the first few skills that have any. */
export function suggestedPrompts({ root, config, skills }: Workspace): string[] {
  if (config.suggested_prompts) return config.suggested_prompts;
  return skills
    .filter(({ standing, report }) => standing === 'offered' && report.files.includes(EVALS_FILE))
    .slice(0, MOST)
    .flatMap(({ id }) => firstPrompt(readWorkspaceFile(root, pathBelow(id, EVALS_FILE))) ?? []);
}

function firstPrompt(bytes: Uint8Array = new Uint8Array()): string | undefined {
  try {
    const { prompt } = JSON.parse(decodeText(bytes).text).evals[0];
    return typeof prompt === 'string' ? prompt : undefined;
  } catch {
    // A suggestion is a courtesy: a file in another form gives none.
    return undefined;
  }
}
