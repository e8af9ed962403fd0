import { isPythonCache } from './paths';
import { RESOURCE_FOLDERS, type Skill } from './skill';
import { byCodePoint, utf8Text, withLf } from './text';

/** A skill's files, wherever they are kept. */
export interface SkillSource {
  /** Undefined where there is no folder name to judge, as for pasted text. */
  folderName: string | undefined;
  /** Relative to the skill's folder, with "/". */
  files: readonly string[];
  /** Undefined if the file is not at hand. Checks that need it are then skipped. */
  read(path: string): Uint8Array | undefined;
  /** ADK turns line ends into LF only in what it reads from a folder. */
  keepLineEnds?: boolean;
}

export interface Resources extends Pick<Skill, 'resourcePaths' | 'readResource'> {
  /** Scripts that ADK drops, since they are not UTF-8. */
  binaryScripts: string[];
}

/** Scripts are read at once, to see which are served; the rest on first use. */
export function openResources(source: SkillSource): Resources {
  const remembered = new Map<string, string | Uint8Array>();
  const load = (path: string): string | Uint8Array | undefined => {
    const bytes = source.read(path);
    if (!bytes) return undefined;
    const text = utf8Text(bytes);
    const content = text === undefined ? bytes : source.keepLineEnds ? text : withLf(text);
    remembered.set(path, content);
    return content;
  };
  const candidates = RESOURCE_FOLDERS.flatMap((folder) =>
    source.files.filter((path) => path.startsWith(`${folder}/`) && !isPythonCache(path)).sort(byCodePoint),
  );
  const binaryScripts = candidates.filter((path) => path.startsWith('scripts/') && typeof load(path) === 'object');
  const served = new Set(candidates);
  for (const path of binaryScripts) served.delete(path);
  return {
    binaryScripts,
    resourcePaths: [...served],
    readResource: (path) => (served.has(path) ? (remembered.get(path) ?? load(path)) : undefined),
  };
}
