import { findFences } from './fences';
import { BOTH, type Finding, passes, replace, SPEC } from './findings';
import { restOfLine, type Span } from './positions';
import { checkDescription } from './rules/description';
import { checkMetadata, checkValues, metadataValue } from './rules/metadata';
import { checkName } from './rules/name';
import { checkOptionalFields, optionalValues } from './rules/optional-fields';
import type { FieldInput } from './rules/text-field';
import { checkYamlFeatures } from './rules/yaml-features';
import type { Frontmatter, SkillContext } from './skill';
import { parseWithRepairs } from './yaml/repair';

interface Fields {
  name?: string;
  nameSpan?: Span;
  description?: string;
  /** Absent unless both the name and the description could be read. */
  frontmatter?: Frontmatter;
  findings: Finding[];
}

export interface FrontmatterReading extends Fields {
  bodyStart: number;
}

/** Reads and judges the top of a SKILL.md, given as text with LF line ends. */
export function readFrontmatter(
  text: string,
  folderName: string | undefined,
  context: SkillContext,
): FrontmatterReading {
  const { yaml, bodyStart, findings: fenceFindings } = findFences(text, folderName);
  const read = (span: Span): Fields => readFields(text, span, folderName, context);
  const fields = yaml ? read(yaml) : { findings: [] };
  let findings = [...fenceFindings, ...fields.findings];

  // The spec's validator takes whatever lies between the first two "---", even in the middle of a line.
  const cut = text.startsWith('---') ? text.indexOf('---', 3) : -1;
  const seesTheSame = cut === yaml?.end && /^ *\n$/.test(text.slice(3, yaml.start));
  if (text.startsWith('---') && !seesTheSame) {
    if (cut >= 0 && passes(read({ start: 3, end: cut }).findings, 'spec')) {
      findings = findings.map((item) => ({ ...item, refusedBy: item.refusedBy?.filter((judge) => judge !== 'spec') }));
      if (yaml && cut < yaml.end) findings.push({ ...dashes(cut), severity: 'info' });
    } else if (passes(findings, 'spec')) findings = withSpecRefusal(findings, text, cut);
  }
  return { ...fields, findings, bodyStart };
}

function dashes(offset: number): Finding {
  return {
    code: 'dashes-in-frontmatter',
    message: 'Some tools end the frontmatter at the first "---", even inside a value, and drop the rest.',
    span: { start: offset, end: offset + 3 },
    fixes: [replace('Write a dash, "—"', { start: offset, end: offset + 3 }, '—', 'unsafe')],
  };
}

function withSpecRefusal(findings: Finding[], text: string, cut: number): Finding[] {
  const fence = findings.find(({ code }) => code === 'fence-malformed');
  if (fence) return findings.map((item) => (item === fence ? { ...item, refusedBy: BOTH } : item));
  const span = restOfLine(text, 3);
  if (!text.slice(span.start, span.end).includes('\t')) return [...findings, { ...dashes(cut), refusedBy: SPEC }];
  const fixes = [replace('Remove the tab', span, '', 'safe')];
  return [...findings, { code: 'yaml-tab', message: 'A tab follows the opening "---".', span, refusedBy: SPEC, fixes }];
}

function readFields(text: string, span: Span, folderName: string | undefined, context: SkillContext): Fields {
  const parsed = parseWithRepairs(text, span);
  const findings = [...parsed.findings, ...checkYamlFeatures(parsed, text)];
  const isUnreadable = findings.some(({ severity }) => severity === 'error');
  if (!parsed.root && isUnreadable) return { findings };
  const fields = parsed.root ?? { kind: 'map', pairs: [], flow: false, ...span };
  if (fields.kind !== 'map') {
    const message = 'The frontmatter must be a YAML mapping: lines of "key: value", with a space after each colon.';
    return {
      findings: [
        ...findings,
        { code: 'frontmatter-not-mapping', severity: 'error', message, span: fields, refusedBy: BOTH },
      ],
    };
  }

  const input: FieldInput = { fields, text, folderName, context, lostKeys: parsed.lostKeys };
  const { name, nameSpan, findings: onName } = checkName(input);
  const { description, findings: onDescription } = checkDescription(input);
  const onFields = [...onName, ...onDescription, ...checkOptionalFields(input), ...checkMetadata(input)];
  const refused = new Set(onFields.filter(({ code }) => code === 'field-not-text').map(({ span }) => span?.start));
  const onValues = checkValues(fields).filter(({ span }) => !refused.has(span?.start));
  // Fixes are placed by the text as it is, so they wait until the YAML itself is mended.
  const isMended = parsed.findings.length > 0;
  const all = [...findings, ...onFields, ...onValues].map((item, index) =>
    isMended && index >= parsed.findings.length ? { ...item, fixes: [] } : item,
  );
  if (name === undefined || description === undefined || isUnreadable)
    return { name, nameSpan, description, findings: all };
  const { known, others } = optionalValues(input);
  const frontmatter = { name, description, ...known, metadata: metadataValue(input), ...others };
  return { name, nameSpan, description, frontmatter, findings: all };
}
