import { parentOf, pathBelow } from '../../skills/paths';
import { isEvalset } from '../../trace/evalset';
import { readWorkspaceFile } from '../../workspace/folder-tree';
import type { Workspace } from '../../workspace/workspace';
import { readJson } from '../json-document';
import { requireFile } from '../suite-files';
import { DEFAULT_CRITERIA, readAdkCases, readCriteria } from './adk-cases';
import type { GradedSuite } from './case';
import { readEvalsFile } from './evals-file';

export const CRITERIA_FILE = 'test_config.json';

/** Reads evals.json or an ADK evalset. `criteria` is the test_config.json beside it, if there is one. */
export function readSuite(file: string, bytes: Uint8Array, criteria?: Uint8Array): GradedSuite {
  const suite = readJson(file, bytes, (value) =>
    isEvalset(value)
      ? readAdkCases(value, criteria ? readJson(CRITERIA_FILE, criteria, readCriteria) : DEFAULT_CRITERIA)
      : readEvalsFile(value),
  );
  return { file, ...suite };
}

export function readWorkspaceSuite(workspace: Workspace, file: string): GradedSuite {
  const criteria = readWorkspaceFile(workspace.root, pathBelow(parentOf(file), CRITERIA_FILE));
  return readSuite(file, requireFile(workspace, file), criteria);
}
