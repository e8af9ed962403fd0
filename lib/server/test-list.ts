import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readTestFile, TESTS_FOLDER, testsOf } from '../evals/goldens/test-file';
import type { Recording } from '../trace/recording';
import type { Step } from '../trace/step';
import { stepsIn } from '../trace/steps';

export interface ListedTest {
  id: string;
  file: string;
  text: string;
  /** Absent if the file has a problem. */
  recording?: Recording;
  problem?: string;
  steps: readonly Step[];
}

/** Lists a workspace's tests. A file that has not changed gives the same objects again. */
export function testLister(root: string): () => ListedTest[] {
  let known = new Map<string, ListedTest[]>();
  return () => {
    const files = testsOf(root).map((file): [string, ListedTest[]] => {
      const path = join(root, TESTS_FOLDER, file);
      const stats = statSync(path, { throwIfNoEntry: false });
      const stamp = [file, stats?.ino, stats?.size, stats?.mtimeMs].join('/');
      return [stamp, known.get(stamp) ?? read(path, file)];
    });
    known = new Map(files);
    return files.flatMap(([, tests]) => tests);
  };
}

function read(path: string, file: string): ListedTest[] {
  const { text, recordings, problem, isOther } = readTestFile(path, file);
  if (problem && !isOther) return [{ id: file, file, text, problem, steps: [] }];
  return recordings.map((recording) => ({
    id: recording.caseId ? `${file}#${recording.caseId}` : file,
    file,
    text,
    recording,
    steps: stepsIn(recording.entries),
  }));
}
