import { type Finding, type Fix, replace } from '../findings';
import type { Mention } from '../mentions';
import { baseName, foldPath, parentOf, safeRelativePath } from '../paths';
import { cite } from '../text';

const OTHER_LANGUAGE = /\.(?:[cm]?[jt]s|rb|ps1|pl|php|r|go|bat|cmd|swift|lua|zsh)$/i;

/** Findings on the paths that the body names. The mentions' spans count in `text`. */
export function checkNamedFiles(mentions: readonly Mention[], files: readonly string[], text: string): Finding[] {
  if (mentions.length === 0) return [];
  const exact = new Set(files);
  const byFolded = new Map(files.map((file) => [foldPath(file), file]));
  const byName = new Map(files.map((file) => [foldPath(baseName(file)), file]));
  const folders = new Set<string>();
  for (const file of files) for (let above = parentOf(file); above !== '.'; above = parentOf(above)) folders.add(above);
  const told = new Set<string>();

  return mentions.flatMap((mention): Finding[] => {
    const { path } = mention;
    if (mention.kind === 'folder' || folders.has(path)) return [];
    const changeTo = (file: string, safety: 'safe' | 'unsafe'): Fix =>
      replace(
        `Change it to ${file}`,
        mention,
        text[mention.start - 1] === '(' ? file.replaceAll(' ', '%20') : file,
        safety,
      );
    const twin = exact.has(path) ? undefined : byFolded.get(foldPath(path));
    if (twin) {
      const how = twin.normalize() === path.normalize() ? 'how its accents are encoded' : 'letter case';
      const message = `${cite(path)} differs from the file ${cite(twin)} in ${how}, so ADK does not find it.`;
      return [
        {
          code: 'file-wrong-case',
          message,
          span: mention,
          fixes: [changeTo(twin, mention.doubtful ? 'unsafe' : 'safe')],
        },
      ];
    }
    if (exact.has(path) && /\\(?!_)/.test(text.slice(mention.start, mention.end)) && !path.includes('\\')) {
      const message = `ADK finds ${cite(path)} only with forward slashes.`;
      return [{ code: 'path-backslash', message, span: mention, fixes: [changeTo(path, 'safe')] }];
    }
    if (mention.doubtful || told.has(path)) return [];
    told.add(path);
    if (exact.has(path)) return checkUsable(mention);

    const namesake = byName.get(foldPath(baseName(path)));
    const fixes: Fix[] = namesake && !/^skill\.md$/i.test(namesake) ? [changeTo(namesake, 'unsafe')] : [];
    if (safeRelativePath(path) === path)
      fixes.push({ title: `Create ${path}`, safe: false, action: { kind: 'create-file', path } });
    return [
      {
        code: 'file-missing',
        message: `The instructions name ${cite(path)}, but the skill has no such file.`,
        span: mention,
        fixes,
      },
    ];
  });
}

function checkUsable(mention: Mention): Finding[] {
  const { path } = mention;
  if (path.startsWith('scripts/') && OTHER_LANGUAGE.test(path)) {
    const message = `ADK runs only .py, .sh and .bash scripts, so the model can read ${cite(path)} but not run it.`;
    return [{ code: 'script-not-runnable', severity: 'info', message, span: mention }];
  }
  if (/^references\/[^/]+\/[^/]+\//.test(path)) {
    const message = `${cite(path)} is nested several folders deep. The spec advises keeping references one level from SKILL.md.`;
    return [{ code: 'reference-nested', severity: 'info', message, span: mention }];
  }
  return [];
}
