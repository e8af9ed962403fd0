// The JSON of the import and export routes. The workbench imports these types.
//
// POST   /api/imports                  Stages an import; nothing is written to a workspace yet. The body is either an
//                                      `ImportSource` as JSON, or the form that `uploadForm()` makes. The answer is a
//                                      stream of `ImportMessage<ImportPlan>`.
// GET    /api/imports/:id?workspace=   The `ImportPlan` again, with the clashes of that workspace (none without it).
// POST   /api/imports/:id/commit       Takes an `ImportCommit`, and answers a stream of `ImportMessage<ImportResult>`.
//                                      Every chosen skill arrives, or none. On success the staged import is gone.
// DELETE /api/imports/:id              Drops a staged import. Unused ones are dropped after half an hour.
// GET    /api/export?workspace=&skill=&format=skill|zip
//                                      Downloads a package. `skill` is the `id` of a `SkillView`.
//
// POST /api/imports also takes ?workspace=, for the clashes in its plan. A stream is JSON lines, and ends with `done`
// or `failed`; `readImportStream()` reads one. A request that is refused outright gets the usual `Failure` instead.
// To cancel, abort the request.
import { isClutter } from '../skills/paths';
import type { ImportedSkill, ImportProgress, PlannedSkill, SkillChoice } from '../workspace/import/types';

export type * from '../workspace/import/types';

export type ImportMessage<Result> =
  | { type: 'progress'; progress: ImportProgress }
  | { type: 'done'; result: Result }
  | { type: 'failed'; detail: string };

export interface ImportPlan {
  id: string;
  skills: PlannedSkill[];
  /** What yielded no skill: a damaged archive, a skill past a limit. */
  problems: { path: string; code: string; message: string }[];
}

export interface ImportCommit {
  /** The name of an open workspace, or of one to make. */
  workspace: string;
  create?: boolean;
  skills: SkillChoice[];
}

export interface ImportResult {
  workspace: string;
  skills: ImportedSkill[];
}

/** Each `path` starts with the name of what was dropped, as in `my-skill/SKILL.md` or `pack.zip`. */
export function uploadForm(files: Iterable<{ path: string; file: Blob }>): FormData {
  const form = new FormData();
  for (const { path, file } of files) {
    // Browsers and servers disagree on quotes and slashes in a file name, but not on percent signs.
    if (!path.split('/').some(isClutter)) form.append('file', file, encodeURIComponent(path));
  }
  return form;
}

/** Resolves to the result, or throws an error whose message can be shown. */
export async function readImportStream<Result>(
  response: Response,
  onProgress?: (progress: ImportProgress) => void,
): Promise<Result> {
  if (!response.ok || !response.body) throw new Error(((await response.json()) as { detail: string }).detail);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) {
      const message = JSON.parse(line) as ImportMessage<Result>;
      if (message.type === 'done') return message.result;
      if (message.type === 'failed') throw new Error(message.detail);
      onProgress?.(message.progress);
    }
  }
  throw new Error('The connection to the server broke before the import finished.');
}
