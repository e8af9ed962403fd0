import { BOTH, type Finding, type Fix } from '../findings';
import { restOfLine } from '../positions';
import { cite, type DecodedText } from '../text';

export function checkFileName(file: string): Finding[] {
  if (file === 'SKILL.md') return [];
  const fixes: Fix[] = [
    { title: 'Rename it to SKILL.md', safe: true, action: { kind: 'rename-file', from: file, to: 'SKILL.md' } },
  ];
  const finding =
    file === 'skill.md'
      ? { message: 'The file is called skill.md. ADK takes that, but many other hosts find only SKILL.md.' }
      : { message: `The file is called ${cite(file)}, and must be called SKILL.md.`, refusedBy: BOTH };
  return [{ code: 'skill-file-name', fixes, ...finding }];
}

/** `bodyStart` tells whether damage lies in the frontmatter, which then cannot be read without guessing. */
export function checkEncoding(decoded: DecodedText, file: string, bodyStart: number): Finding[] {
  const { text, encoding } = decoded;
  const saveAs = (title: string, from: string, safe: boolean): Fix[] => [
    { title, safe, action: { kind: 'save-as-utf8', path: file, encoding: from } },
  ];
  const base = { code: 'not-utf8', span: restOfLine(text, 0), refusedBy: BOTH };
  if (text.slice(0, 4).includes('\0')) {
    const message =
      'The file is not UTF-8 text: it may be binary, UTF-32, or UTF-16 with no byte-order mark. Save it as UTF-8.';
    return [{ ...base, severity: 'error', message }];
  }
  if (encoding !== 'utf-8') {
    return [
      {
        ...base,
        message: 'The file is saved as UTF-16, not UTF-8.',
        fixes: saveAs('Save as UTF-8', encoding, decoded.valid),
      },
    ];
  }
  if (!decoded.valid) {
    const start = text.indexOf('\uFFFD');
    return [
      {
        ...base,
        severity: start < bodyStart ? 'error' : 'warning',
        message: 'The file is not UTF-8, so the character here cannot be read. It may be in a Windows (ANSI) encoding.',
        span: { start, end: start + 1 },
        fixes: saveAs('Read as Windows-1252 and save as UTF-8', 'windows-1252', false),
      },
    ];
  }
  if (!decoded.hasByteOrderMark) return [];
  const message = 'The file starts with an invisible byte-order mark (BOM), which hides the opening "---".';
  return [{ ...base, code: 'byte-order-mark', message, fixes: saveAs('Remove the byte-order mark', 'utf-8', true) }];
}
