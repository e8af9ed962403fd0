import type { Judge } from '../diagnostic';
import { ADK, BOTH, type Finding, type Fix, replace } from '../findings';
import { isValidName, KEBAB_CASE, LONGEST_NAME, toValidName } from '../names';
import type { Span } from '../positions';
import { pythonStrip } from '../python-text';
import { cite, countCodePoints } from '../text';
import { pairOf, type YamlPair } from '../yaml/node';
import { writeText } from '../yaml/write';
import { checkIsText, type FieldInput, openingFence, spanOf, textOf, topOf } from './text-field';

const SNAKE_CASE = /^[a-z0-9]+(?:_[a-z0-9]+)*$/;
const ANY_SCRIPT = /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u;

export function checkName(input: FieldInput): { name?: string; nameSpan?: Span; findings: Finding[] } {
  if (input.lostKeys.includes('name')) return { findings: [] };
  const pair = pairOf(input.fields, 'name');
  const typed = pair ? textOf(pair.value, input.text) : '';
  const findings = pair && typed !== '' ? checkIsText(pair, input.text, BOTH) : [];
  if (typed === undefined) return { findings: findings.map((finding) => ({ ...finding, severity: 'error' })) };
  const name = pythonStrip(typed).normalize('NFKC');
  if (!pair || !name) return { name: input.folderName, findings: [missing(input, pair)] };
  // ADK does not trim the name.
  const forAdk = typed.normalize('NFKC');
  return {
    name,
    nameSpan: pair.value,
    findings: [...findings, ...checkForm(input, pair, name, forAdk), ...checkFolder(input, pair, name)],
  };
}

function missing(input: FieldInput, pair: YamlPair | undefined): Finding {
  const { folderName } = input;
  const line = `name: ${writeText(folderName ?? 'my-skill')}`;
  const safety = folderName && isValidName(folderName) && !pairOf(input.fields, 'Name') ? 'safe' : 'unsafe';
  return {
    code: 'name-missing',
    severity: folderName ? 'warning' : 'error',
    message: `The frontmatter has no name${folderName ? `, so Skillyard uses the folder's, ${cite(folderName)}` : ''}.`,
    span: pair?.key ?? openingFence(input),
    refusedBy: BOTH,
    fixes: [
      pair
        ? replace(`Write "${line}"`, { start: pair.key.start, end: pair.value.end }, line, safety)
        : replace(`Add "${line}"`, topOf(input), `${line}\n`, safety),
    ],
  };
}

function checkForm({ context, folderName }: FieldInput, pair: YamlPair, name: string, forAdk: string): Finding[] {
  if (isValidName(forAdk)) return [];
  const length = countCodePoints(name);
  const isShort = length <= LONGEST_NAME;
  const refusedBy: Judge[] = [];
  if (!isShort || !ANY_SCRIPT.test(name) || name !== name.toLowerCase()) refusedBy.push('spec');
  if (!isShort || !(KEBAB_CASE.test(forAdk) || (context.snakeCaseNames && SNAKE_CASE.test(forAdk))))
    refusedBy.push('adk');
  if (refusedBy.length === 0) return [];

  const better = toValidName(name);
  // Only a name that the folder already has is safe: any other would leave the two apart.
  const fixes = better ? [renameSkill(pair, better, better === folderName)] : [];
  const message = isShort
    ? `The name ${cite(name)} ${fault(name, forAdk)}. Use lower-case a-z, digits and single hyphens between them.`
    : `The name is too long: ${length} characters, and the limit is ${LONGEST_NAME}.`;
  return [{ code: isShort ? 'name-invalid' : 'name-too-long', message, span: spanOf(pair), refusedBy, fixes }];
}

function fault(name: string, untrimmed: string): string {
  const stray = /[^\p{L}\p{N}-]/u.exec(name)?.[0];
  if (stray === '_') return 'has an underscore';
  if (stray === ' ') return 'has a space';
  if (stray && /[“”‘’]/.test(stray)) return 'has curly quotes, which YAML keeps as characters';
  if (stray && /[\p{C}\p{Z}\p{M}]/u.test(stray))
    return `has the character U+${stray.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  if (stray) return `has the character ${cite(stray)}`;
  if (name !== name.toLowerCase()) return 'has capital letters';
  if (name.includes('--')) return 'has two hyphens in a row';
  if (name.startsWith('-') || name.endsWith('-')) return 'starts or ends with a hyphen';
  return name === untrimmed ? 'has letters outside ASCII' : 'has white space around it';
}

function checkFolder({ folderName }: FieldInput, pair: YamlPair, name: string): Finding[] {
  if (folderName === undefined || folderName === name) return [];
  const isSameToSpec = folderName.normalize('NFKC') === name;
  // ADK refuses a name that is not ASCII anyway, and the two would look alike in this message.
  if (isSameToSpec && !isValidName(name)) return [];
  const fixes: Fix[] = [];
  if (isValidName(name)) {
    fixes.push({ title: `Rename the folder to "${name}"`, safe: false, action: { kind: 'rename-folder', to: name } });
  }
  if (isValidName(folderName)) fixes.push(renameSkill(pair, folderName, false));
  const message = `The name ${cite(name)} differs from its folder's, ${cite(folderName)}.`;
  return [{ code: 'name-folder-mismatch', message, span: spanOf(pair), refusedBy: isSameToSpec ? ADK : BOTH, fixes }];
}

function renameSkill(pair: YamlPair, name: string, safe: boolean): Fix {
  return replace(
    `Change the name to "${name}"`,
    { start: pair.key.end, end: pair.value.end },
    `: ${writeText(name)}`,
    safe ? 'safe' : 'unsafe',
  );
}
