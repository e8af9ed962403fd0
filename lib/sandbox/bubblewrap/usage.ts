import { readdirSync, readFileSync, statfsSync } from 'node:fs';
import type { Limits } from '../sandbox';
import type { Ending } from '../watch';

/** An empty file takes no room on the disk, but does take the kernel's memory. */
const BYTES_PER_FILE = 4096;

/** The cap that a cell as a whole has passed, if any. The kernel's own limits are on each process and file. */
export function passedCap(root: string, proc: string, limits: Limits): Ending | undefined {
  const { bytes, files } = diskUse(root);
  if (bytes > limits.scratchBytes || files * BYTES_PER_FILE > limits.scratchBytes) return 'disk';
  const processes = readdirSync(proc).filter((name) => /^\d+$/.test(name));
  const total = (measure: (folder: string) => number | undefined): number =>
    processes.reduce((sum, pid) => sum + (measure(`${proc}/${pid}`) ?? 0), 0);
  // The quick count has shared pages once for each process, so the exact one has the last word.
  if (total(resident) <= limits.memoryBytes) return undefined;
  return total((folder) => proportional(folder) ?? resident(folder)) > limits.memoryBytes ? 'memory' : undefined;
}

export function diskUse(root: string): { bytes: number; files: number } {
  const { blocks, bfree, bsize, files, ffree } = statfsSync(root);
  return { bytes: (blocks - bfree) * bsize, files: files - ffree };
}

const resident = (folder: string): number | undefined =>
  sumOfFields(`${folder}/status`, /^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm);

const proportional = (folder: string): number | undefined =>
  sumOfFields(`${folder}/smaps_rollup`, /^(?:Pss|SwapPss):\s*(\d+)/gm);

function sumOfFields(file: string, kilobytes: RegExp): number | undefined {
  try {
    return [...readFileSync(file, 'latin1').matchAll(kilobytes)].reduce((sum, [, n]) => sum + Number(n) * 1024, 0);
  } catch {
    return undefined;
  }
}
