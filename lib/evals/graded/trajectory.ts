import { isDeepStrictEqual } from 'node:util';
import { oneLine } from '../../trace/format';
import type { ExpectedCall, MatchType } from './case';

/** Names the first call that keeps one turn from matching, if any does. */
export function trajectoryFault(
  expected: readonly ExpectedCall[],
  actual: readonly ExpectedCall[],
  { match, ignoreArgs }: { match: MatchType; ignoreArgs: boolean },
): string | undefined {
  const left = [...actual];
  for (const wanted of expected) {
    const at = left.findIndex(
      ({ name, args }) => name === wanted.name && (ignoreArgs || isDeepStrictEqual(args, wanted.args)),
    );
    const instead = match === 'EXACT' ? left[0] : left.find(({ name }) => name === wanted.name);
    if (at < 0 || (match === 'EXACT' && at > 0))
      return `Expected ${show(wanted)}, but ${instead ? `got ${show(instead)}` : 'it did not follow'}.`;
    if (match === 'ANY_ORDER') left.splice(at, 1);
    else left.splice(0, at + 1);
  }
  return match === 'EXACT' && left[0] ? `${show(left[0])} was not expected.` : undefined;
}

function show({ name, args }: ExpectedCall): string {
  return `${name}(${oneLine(JSON.stringify(args))})`;
}
