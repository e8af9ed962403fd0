import { isSeq } from 'yaml';
import { safeRelativePath } from '../../skills/paths';
import { decodeText } from '../../skills/text';
import { isUserError } from '../../user-error';
import { editYaml } from './edit-yaml';
import { setValue } from './set-value';
import { encodeLike } from './text-format';

export interface Arrival {
  folder: string;
  /** The folder of the skill that it took the place of. */
  replaces?: string;
}

/**
 * An agent.yaml with a `skills` list offers nothing else, so new folders join the list. Comments, line ends and
 * encoding stay as they are. Undefined if there is nothing to change, or the file cannot be read.
 */
export function listInConfig(content: Uint8Array, arrivals: readonly Arrival[]): Uint8Array | undefined {
  const { text, valid } = decodeText(content);
  if (!valid) return undefined;
  try {
    const listed = withArrivals(text, arrivals);
    return listed === text ? undefined : encodeLike(listed, content);
  } catch (error) {
    // A broken agent.yaml shows as a problem of its own, and must not keep a skill from arriving.
    if (isUserError(error)) return undefined;
    throw error;
  }
}

function withArrivals(text: string, arrivals: readonly Arrival[]): string {
  return editYaml(text, (document) => {
    const list = document.get('skills', true);
    if (!isSeq(list)) return;
    const entries: unknown[] = list.toJS(document);
    const folders = entries.map((entry) => typeof entry === 'string' && safeRelativePath(entry));
    for (const { folder, replaces } of arrivals) {
      if (folders.includes(folder)) continue;
      const index = replaces === undefined ? -1 : folders.indexOf(replaces);
      setValue(document, ['skills', index < 0 ? list.items.length : index], folder);
    }
  });
}
