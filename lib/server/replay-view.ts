import type { Replay } from '../evals/goldens/replay';
import { mayFail } from '../evals/goldens/result';
import { sourceOf, unwrittenSources } from '../evals/goldens/source-of';
import { stepsIn } from '../trace/steps';
import type { Workspace } from '../workspace/workspace';
import type { ListedTest } from './test-list';
import type { ReplayView } from './tests-api';

export type KeptReplay = Replay & { id: string };

/** A replay as the page shows it: each difference with its source, and with the other tests that have it too. */
export function replayViewOf(
  { id: replayId, result, entries, initialState }: KeptReplay,
  workspace: Workspace,
  test?: ListedTest,
  suite: readonly { test: ListedTest; replay?: Replay }[] = [],
): ReplayView {
  const others = suite.filter((other) => other.test !== test && isWritable(other.test) && !mayFail(other.test.file));
  const differences = result.differences.map((difference) => ({
    ...difference,
    source: sourceOf(difference, workspace),
    alsoIn: others.flatMap(({ test, replay }) => {
      const same = replay?.result.differences.find(({ cause }) => cause === difference.cause);
      return same ? { test: test.id, difference: same } : [];
    }),
  }));
  const unwritten = unwrittenSources(stepsIn(entries), workspace);
  return {
    ...result,
    replayId,
    differences,
    entries: [...entries],
    initialState,
    unwritten,
    canAccept: isWritable(test),
  };
}

function isWritable(test: ListedTest | undefined): boolean {
  return !!test?.recording && test.recording.format !== 'evalset';
}
