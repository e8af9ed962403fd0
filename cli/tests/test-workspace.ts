import { basename } from 'node:path';
import { workspaceFrom } from '@/lib/evals/goldens/workspace-from-trace';
import { count } from '@/lib/trace/format';
import { UserError } from '@/lib/user-error';
import { writeNewFolder } from '@/lib/workspace/write-folder';
import { plain } from '../terminal';
import type { SuiteTest } from './test-suite';

export function makeWorkspace(suite: readonly SuiteTest[], folder: string): void {
  const traces = suite.map(({ path, recording, problem = '' }) => {
    if (!recording) throw new UserError('invalid', problem);
    return { title: recording.caseId ?? basename(path), recording };
  });
  const files = workspaceFrom(traces);
  writeNewFolder(folder, files);
  console.error(plain(`Wrote ${count(files.size, 'file')} to ${folder}.`));
}
