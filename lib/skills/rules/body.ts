import { type Finding, replace } from '../findings';
import { formatCount } from '../limits';
import { ARTIFACT_PREFIX, findPlaceholders } from '../placeholders';
import { restOfLine } from '../positions';
import type { Frontmatter, SkillContext } from '../skill';
import { cite } from '../text';

const ADVISED_LINES = 500;
const ADVISED_TOKENS = 5_000;
const CHARACTERS_PER_TOKEN = 4;

export function checkBodySize(text: string, bodyStart: number): Finding[] {
  const body = text.slice(bodyStart).trim();
  if (!body) {
    const message =
      'There are no instructions after the frontmatter, so loading the skill tells the model nothing new.';
    return [
      { code: 'body-empty', severity: 'info', message, span: { start: Math.max(bodyStart - 3, 0), end: bodyStart } },
    ];
  }
  let lines = 1;
  for (let at = body.indexOf('\n'); at >= 0; at = body.indexOf('\n', at + 1)) lines++;
  const tokens = Math.ceil(body.length / CHARACTERS_PER_TOKEN);
  if (lines <= ADVISED_LINES && tokens <= ADVISED_TOKENS) return [];
  const size = `${formatCount(lines)} lines and about ${formatCount(tokens)} tokens`;
  const advised = `${ADVISED_LINES} lines and ${formatCount(ADVISED_TOKENS)} tokens`;
  return [
    {
      code: 'body-too-long',
      severity: 'info',
      message: `The instructions are ${size}; the spec advises at most ${advised}. Move detail into references/, which is read only when needed.`,
      span: restOfLine(text, text.indexOf(body.charAt(0), bodyStart)),
    },
  ];
}

export function checkPlaceholders(
  text: string,
  bodyStart: number,
  { metadata }: Frontmatter,
  { stateKeys }: SkillContext,
): Finding[] {
  const isInjected = metadata.adk_inject_state === true;
  if (!stateKeys || (!isInjected && stateKeys.length === 0)) return [];
  const known = new Set(stateKeys);
  return findPlaceholders(text.slice(bodyStart)).flatMap(({ key, optional, start, end }): Finding[] => {
    const span = { start: start + bodyStart, end: end + bodyStart };
    if (!isInjected) {
      const message = `The state has ${cite(key)}, but this is filled in only with "adk_inject_state: true" under "metadata".`;
      return known.has(key) ? [{ code: 'placeholder-not-filled', severity: 'info', message, span }] : [];
    }
    // Artifacts, and ADK's own keys, come into being during a chat.
    if (optional || known.has(key) || key.startsWith(ARTIFACT_PREFIX) || key.startsWith('_adk_')) return [];
    return [
      {
        code: 'placeholder-no-state',
        message: `The initial state has no ${cite(key)}. Skillyard leaves the placeholder as it is; ADK ends the turn with an error.`,
        span,
        fixes: [replace(`Make it optional: {${key}?}`, span, `{${key}?}`, 'unsafe')],
      },
    ];
  });
}
