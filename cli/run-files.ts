import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { attachedPart } from '@/lib/agent/attachment';
import { safeRelativePath } from '@/lib/skills/paths';
import { attachmentProblem } from '@/lib/trace/attachments';
import type { Part } from '@/lib/trace/event';
import { callNotesOf, latestFiles } from '@/lib/trace/files';
import { count } from '@/lib/trace/format';
import type { Blobs, Entry } from '@/lib/trace/notes';
import { messageOf, UserError } from '@/lib/user-error';
import { plain, printWarning } from './terminal';

export function readAttachments(files: readonly string[]): Part[] {
  const sized = files.map((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) throw new UserError('not_found', `There is no file ${file} to attach.`);
    if (!stats.isFile()) throw new UserError('invalid', `${file} is not a file, so it cannot be attached.`);
    return { name: path.basename(file), size: stats.size };
  });
  const problem = attachmentProblem(sized);
  if (problem) throw new UserError('invalid', problem);
  return files.map((file) => attachedPart(path.basename(file), readFileSync(file)));
}

/** Writes the last version of each file that the run made. A file that was there before is never written over. */
export function saveFiles(folder: string, entries: readonly Entry[], blobs: Blobs): void {
  const files = latestFiles(callNotesOf(entries));
  try {
    mkdirSync(folder, { recursive: true });
    for (const file of files) {
      const [name, bytes] = [safeRelativePath(file.path), blobs.get(file.hash)];
      if (name && bytes) saveBeside(path.join(folder, name), bytes);
      else printWarning(`${file.path} is left out: it cannot be a file's name here.`);
    }
  } catch (error) {
    throw new UserError('unavailable', `Cannot save the files in ${folder}: ${messageOf(error)}`);
  }
  console.error(
    plain(files.length > 0 ? `Saved ${count(files.length, 'file')} in ${folder}.` : 'The run made no files.'),
  );
}

/** A script chooses these names, and could choose that of something the person cares about. */
function saveBeside(wanted: string, bytes: Uint8Array): void {
  const { dir, name, ext } = path.parse(wanted);
  mkdirSync(dir, { recursive: true });
  for (let number = 1; ; number++) {
    const file = number === 1 ? wanted : path.join(dir, `${name}-${number}${ext}`);
    const there = statSync(file, { throwIfNoEntry: false });
    if (!there) writeFileSync(file, bytes, { flag: 'wx' });
    else if (!there.isFile() || !readFileSync(file).equals(bytes)) continue;
    if (number > 1) printWarning(`${wanted} was there already, so the new file is ${file}.`);
    return;
  }
}
