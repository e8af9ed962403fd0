import * as z from 'zod';
import { isObject } from '../../trace/event';
import { checkShape, FileFault } from '../../trace/json-file';
import { changedElsewhere, editJson, type JsonEdit, readJson } from '../json-document';

export interface TriggerQuery {
  query: string;
  should_trigger: boolean;
}

/** `was` is the prompt that the person saw at that position. Without `set`, it is removed. */
export type TriggerEdit = { add: TriggerQuery[] } | { at: number; was: string; set?: TriggerQuery };

const LIST_KEYS = ['queries', 'evals', 'eval_set'];
const NOT_BOOLEAN = 'expected true or false';

const queriesSchema = z.array(
  z.object({
    query: z.string().refine((text) => text.trim() !== '', 'the prompt is empty'),
    should_trigger: z.union([z.boolean(), z.stringbool(), z.literal([0, 1]).transform(Boolean)], NOT_BOOLEAN),
  }),
);

export function readTriggerSet(file: string, bytes: Uint8Array): TriggerQuery[] {
  return readJson(file, bytes, listIn).queries;
}

/** The file's new text. `bytes` is undefined if there is no file yet. */
export function editTriggerSet(file: string, existing: Uint8Array | undefined, edit: TriggerEdit): string {
  const bytes = existing ?? new TextEncoder().encode('[]\n');
  const { path, queries } = readJson(file, bytes, listIn);
  if ('add' in edit) {
    // A prompt that is there already takes the new label, and is not listed twice.
    const additions = new Map(edit.add.map((each) => [each.query.trim(), each]));
    const edits = [...additions].map(([text, added]): JsonEdit => {
      const at = queries.findIndex(({ query }) => query.trim() === text);
      return at < 0
        ? { path: [...path, -1], value: added }
        : { path: [...path, at, 'should_trigger'], value: added.should_trigger };
    });
    return editJson(bytes, edits);
  }
  const { at, was, set } = edit;
  if (queries[at]?.query !== was) throw changedElsewhere(file);
  if (!set) return editJson(bytes, [{ path: [...path, at], value: undefined }]);
  const changed = (['query', 'should_trigger'] as const).filter((key) => set[key] !== queries[at]?.[key]);
  return editJson(
    bytes,
    changed.map((key) => ({ path: [...path, at, key], value: set[key] })),
  );
}

function listIn(value: unknown): { path: string[]; queries: TriggerQuery[] } {
  if (Array.isArray(value)) return { path: [], queries: checkShape(value, queriesSchema, 'trigger set') };
  const key = LIST_KEYS.find((each) => isObject(value) && Array.isArray(value[each]));
  if (!key) throw new FileFault('is not a trigger set, which is a list of {"query": "…", "should_trigger": true}.');
  return { path: [key], queries: checkShape(value, z.object({ [key]: queriesSchema }), 'trigger set')[key] ?? [] };
}
