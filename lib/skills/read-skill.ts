import type { Range, SkillReport } from './diagnostic';
import { BOTH, type Finding, passes, toDiagnostics } from './findings';
import { formatMib, LIMITS } from './limits';
import { findMentions } from './mentions';
import { findSkillFile } from './paths';
import { rangeFinder } from './positions';
import { pythonStrip } from './python-text';
import { readFrontmatter } from './read-frontmatter';
import { openResources, type SkillSource } from './resources';
import { checkBodySize, checkPlaceholders } from './rules/body';
import { checkBundledFiles } from './rules/bundled-files';
import { checkNamedFiles } from './rules/named-files';
import { checkEncoding, checkFileName } from './rules/skill-file';
import type { Skill, SkillContext } from './skill';
import { decodeText } from './text';

export type { SkillContext, SkillSource };

export interface SkillReading {
  report: SkillReport;
  /** Present if the report says `usable`. */
  skill?: Skill;
  /** Where the name's value is written in SKILL.md. */
  nameRange?: Range;
}

/** Reads a skill and judges it. It never throws. */
export function readSkill(source: SkillSource, context: SkillContext = {}): SkillReading {
  const file = findSkillFile(source.files);
  const bytes = file === undefined ? undefined : source.read(file);
  if (file === undefined || !bytes) {
    return unreadable(source.files, 'skill-file-missing', `${file ?? 'SKILL.md'} is missing, or cannot be read.`);
  }
  if (bytes.length > LIMITS.skillFileBytes) {
    return unreadable(
      source.files,
      'too-large',
      `${file} is larger than the limit of ${formatMib(LIMITS.skillFileBytes)}.`,
    );
  }

  const decoded = decodeText(bytes);
  const { text } = decoded;
  const { name, description, frontmatter, bodyStart, ...top } = readFrontmatter(text, source.folderName, context);
  const onEncoding = checkEncoding(decoded, file, bodyStart);
  const isGarbled = onEncoding.some(({ severity }) => severity === 'error');
  const resources = openResources(source);
  const findings = [...checkFileName(file), ...onEncoding, ...(isGarbled ? [] : top.findings)];
  if (bodyStart > 0 && !isGarbled) {
    const mentions = findMentions(text, source.files).filter(({ start }) => start >= bodyStart);
    const advice = [
      checkBodySize(text, bodyStart),
      frontmatter ? checkPlaceholders(text, bodyStart, frontmatter, context) : [],
      checkNamedFiles(mentions, source.files, text),
      checkBundledFiles({ source, resources, text, bodyStart, mentions }),
    ];
    for (const finding of advice.flat()) findings.push(finding);
  }

  const usable = frontmatter !== undefined && !isGarbled;
  const ifIntact = (value: string | undefined): string | null =>
    value === undefined || (isGarbled && value.includes('\uFFFD')) ? null : value;
  const report: SkillReport = {
    name: ifIntact(name),
    description: ifIntact(description),
    usable,
    spec: passes(findings, 'spec'),
    adk: passes(findings, 'adk'),
    files: [...source.files],
    diagnostics: toDiagnostics(findings, file, text),
  };
  const nameRange = top.nameSpan && rangeFinder(text)(top.nameSpan);
  if (!usable) return { report, nameRange };
  const { resourcePaths, readResource } = resources;
  const instructions = pythonStrip(text.slice(bodyStart));
  return { report, nameRange, skill: { frontmatter, instructions, resourcePaths, readResource, folder: source } };
}

/** The reading of a skill that could not even be opened. */
export function unreadable(files: readonly string[], code: string, message: string): SkillReading {
  const finding: Finding = { code, severity: 'error', message, refusedBy: code === 'skill-file-missing' ? BOTH : [] };
  const diagnostics = toDiagnostics([finding], findSkillFile(files) ?? 'SKILL.md', '');
  return {
    report: { name: null, description: null, usable: false, spec: false, adk: false, files: [...files], diagnostics },
  };
}
