import { BOTH, type Finding, replace, SPEC } from '../findings';
import { pythonStrip } from '../python-text';
import { pairOf } from '../yaml/node';
import {
  checkCutByComment,
  checkIsText,
  checkLength,
  type FieldInput,
  openingFence,
  spanOf,
  textOf,
} from './text-field';

const LONGEST = 1024;
const SAYS_WHEN =
  /\b(?:when\w*|if|trigger\w*|activat\w+|invoke\w*|before|after|during|asks?|asked|requests?|mentions?|needs?|wants?|(?:use[ds]?|useful|ideal|best|apply|applies)\b[^.]{0,30}\b(?:for|to|on|in))\b/i;
/** The advice looks for English words, so it is given only on text that has some. */
const ENGLISH = /\b(?:the|and|for|with|to|of|from|into|an?)\b/i;
const OTHER_SCRIPT = /[\u00c0-\u1fff\u3040-\ud7ff]/;

export function checkDescription(input: FieldInput): { description?: string; findings: Finding[] } {
  const { fields, text } = input;
  if (input.lostKeys.includes('description')) return { findings: [] };
  const pair = pairOf(fields, 'description');
  const missing = { code: 'description-missing', severity: 'error', refusedBy: BOTH } as const;
  const purpose = 'The model chooses a skill by it: say what the skill does and when to use it.';
  if (!pair) {
    const name = pairOf(fields, 'name');
    const after = text.indexOf('\n', name ? name.value.end : openingFence(input).start);
    const fixes = [replace('Add a description', { start: after, end: after }, '\ndescription: ', 'unsafe')];
    const message = `The frontmatter has no description. ${purpose}`;
    return { findings: [{ ...missing, message, span: openingFence(input), fixes }] };
  }

  const description = textOf(pair.value, text);
  if (description === undefined) {
    return { findings: checkIsText(pair, text, BOTH).map((finding) => ({ ...finding, severity: 'error' })) };
  }
  if (!pythonStrip(description)) {
    const refusedBy = description && description.length <= LONGEST ? SPEC : BOTH;
    const empty = { ...missing, message: `The description is empty. ${purpose}`, span: spanOf(pair), refusedBy };
    return { findings: [empty, ...checkCutByComment(pair, text)] };
  }

  const findings = [
    ...checkIsText(pair, text, BOTH),
    ...checkLength(pair, description, LONGEST, BOTH),
    ...checkCutByComment(pair, text),
  ];
  const isEnglish = !OTHER_SCRIPT.test(description) && (ENGLISH.test(description) || description.length < 40);
  if (isEnglish && !SAYS_WHEN.test(description)) {
    findings.push({
      code: 'description-no-trigger',
      severity: 'info',
      message:
        'The description does not seem to say when to use the skill. Add a sentence such as "Use when the user asks…".',
      span: pair.value,
    });
  }
  return { description, findings };
}
