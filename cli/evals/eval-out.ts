import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Batch, GradedPlan } from '@/lib/evals/batch';
import { caseFolders, resultFiles, WRITTEN_BY } from '@/lib/evals/graded/result-files';
import type { Lab } from '@/lib/evals/lab';
import { messageOf, UserError } from '@/lib/user-error';
import { checkOutputFolder } from '../named-file';

/** Refuses, before any run is paid for, a folder that cannot be written or whose results are another tool's. */
export function checkOutFolder(out: string, plan: GradedPlan): void {
  const marks = [
    ['benchmark.json', 'benchmark.json'],
    ...caseFolders(plan).map((folder) => [folder, `${folder}/eval_metadata.json`]),
  ];
  writing(out, () => {
    for (const [name = '', mark = ''] of marks) {
      const [place, file] = [path.join(out, name), path.join(out, mark)];
      const isOurs =
        existsSync(file) && readFileSync(file, 'utf8').includes(`"written_by": "${WRITTEN_BY.written_by}"`);
      if (existsSync(place) && !isOurs)
        throw new Error(`${place} was not written by Skillyard. Choose another folder.`);
    }
    checkOutputFolder(out);
  });
}

export function writeResults(out: string, batch: Batch<GradedPlan>, lab: Lab): void {
  writing(out, () => {
    // Runs left from last time would be counted with these by any tool that reads the folder.
    for (const folder of caseFolders(batch.plan))
      for (const arm of ['with_skill', 'without_skill', 'new_skill', 'old_skill'])
        rmSync(path.join(out, folder, arm), { recursive: true, force: true });
    for (const [file, content] of resultFiles(batch, (slot) => lab.batches.trace(batch.id, slot))) {
      mkdirSync(path.dirname(path.join(out, file)), { recursive: true });
      writeFileSync(path.join(out, file), content);
    }
  });
}

function writing(out: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new UserError('unavailable', `Cannot write the results to ${out}: ${messageOf(error)}`);
  }
}
