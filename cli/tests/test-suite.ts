import { basename } from 'node:path';
import { type FoundTest, findTests } from '@/lib/evals/goldens/find-tests';
import { NO_STAGE, type Stage, stageOf } from '@/lib/evals/goldens/stage';
import { readTestFile } from '@/lib/evals/goldens/test-file';
import type { Recording } from '@/lib/trace/recording';
import { UserError } from '@/lib/user-error';
import { readWorkspace } from '@/lib/workspace/workspace';
import { workspaceRoot } from '@/lib/workspace/workspace-root';
import { printWarning } from '../terminal';

/** One run to replay: a trace, or a case of an evalset. */
export interface SuiteTest extends Pick<FoundTest, 'path' | 'root'> {
  name: string;
  text: string;
  /** Absent if the file has a problem. */
  recording?: Recording;
  problem?: string;
}

/** The workspace that the person names takes the place of the one that each trace lies in. */
export function readSuite(paths: string[], workspace: string | undefined): SuiteTest[] {
  const chosen = workspace === undefined ? undefined : workspaceRoot(workspace);
  const tests = findTests(paths).flatMap(({ path, root, isNamed }): SuiteTest[] => {
    const { text, recordings, problem, isOther } = readTestFile(path, path);
    if (problem && isNamed) throw new UserError('invalid', problem);
    const common = { path, name: path, root: chosen ?? root, text };
    if (isOther && basename(path) !== 'test_config.json') printWarning(`${problem} It is passed over.`);
    if (problem && !isOther) return [{ ...common, problem }];
    return recordings.map((recording) => ({
      ...common,
      recording,
      name: recording.caseId ? `${path}#${recording.caseId}` : path,
    }));
  });
  if (tests.length > 0) return tests;
  throw new UserError(
    'not_found',
    `There is no test in ${paths.join(', ')}. Save a chat as a test, or write one with "skillyard run <folder> --prompt <text> --out <folder>/tests/name.json".`,
  );
}

/** Reads each workspace once. */
export function stageReader(): (root: string | undefined) => Stage {
  const stages = new Map<string, Stage>();
  return (root) => {
    if (root === undefined) return NO_STAGE;
    const stage = stages.get(root) ?? stageOf(readWorkspace(root));
    stages.set(root, stage);
    return stage;
  };
}
