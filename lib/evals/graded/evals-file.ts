// evals/evals.json, as skill-creator and agentskills.io write it.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { oneLine } from '../../trace/format';
import { checkShape, FileFault } from '../../trace/json-file';
import { changedElsewhere, editJson, type JsonEdit, readJson } from '../json-document';
import type { GradedCase, GradedSuite, WrittenCheck } from './case';
import { checkSchema } from './check-schema';

interface CaseFields {
  prompt: string;
  expectedOutput: string;
  expectations: string[];
  checks: WrittenCheck[];
}

/** `was` is the prompt that the person saw at that position. Without `set`, the case is removed. */
export type CaseEdit = { add: CaseFields } | { at: number; was: string; set?: CaseFields };

const statementSchema = z.union(
  [
    z.string(),
    z.looseObject({ description: z.string() }),
    z.looseObject({ text: z.string() }),
    z.looseObject({ name: z.string() }),
  ],
  'expected a sentence, or {"name", "description"}',
);

const caseSchema = z.object({
  id: z.union([z.number(), z.string()], 'expected a number or a string').nullish(),
  name: z.string().nullish(),
  eval_name: z.string().nullish(),
  prompt: z.string().refine((text) => text.trim() !== '', 'the prompt is empty'),
  expected_output: z.string().nullish(),
  files: z.array(z.string()).nullish(),
  expectations: z.array(statementSchema).nullish(),
  assertions: z.array(statementSchema).nullish(),
  checks: z.array(checkSchema).nullish(),
});

const fileSchema = z.object({ evals: z.array(caseSchema) });

type Statement = z.output<typeof statementSchema>;
type WrittenCase = z.output<typeof caseSchema>;

export function readEvalsFile(value: unknown): Omit<GradedSuite, 'file'> {
  const { evals } = checkShape(value, fileSchema, 'evals file');
  const cases = evals.map(caseOf);
  const ids = new Set<string>();
  for (const { id } of cases) {
    if (ids.has(String(id))) throw new FileFault(`has two cases with the id ${JSON.stringify(id)}. Give each its own.`);
    ids.add(String(id));
  }
  return { dialect: listKeyOf(evals) === 'assertions' ? 'agentskills' : 'skill-creator', cases, warnings: [] };
}

function caseOf(written: WrittenCase, index: number): GradedCase {
  const expectations = statementsOf(written)
    .map(wordsOf)
    .filter((text) => text.trim());
  const [checks, expectedOutput] = [written.checks ?? [], written.expected_output ?? ''];
  // Authors often run their cases before they have written any checks.
  if (expectations.length + checks.length === 0 && expectedOutput.trim()) expectations.push(expectedOutput);
  return {
    id: written.id ?? index + 1,
    name: written.name ?? written.eval_name ?? oneLine(written.prompt),
    turns: [[{ text: written.prompt }]],
    files: written.files ?? [],
    expectedOutput,
    checks,
    expectations,
  };
}

/** The file's new text, in the dialect that it had. `existing` is undefined if there is no file yet. */
export function editEvalsFile(file: string, existing: Uint8Array | undefined, skill: string, edit: CaseEdit): string {
  const bytes = existing ?? Buffer.from(`${JSON.stringify({ skill_name: skill, evals: [] }, null, 2)}\n`);
  const { evals } = readJson(file, bytes, (value) => checkShape(value, fileSchema, 'evals file'));
  const isNamed = evals.some((each) => statementsOf(each).some((statement) => typeof statement !== 'string'));
  const fieldsOf = (fields: CaseFields, old?: WrittenCase): Record<string, unknown> => ({
    prompt: fields.prompt,
    expected_output: fields.expectedOutput,
    ...(old?.expectations && old.assertions && { expectations: [] }),
    [listKeyOf(old?.assertions || old?.expectations ? [old] : evals)]: fields.expectations.map((text, at) =>
      statementFor(text, old ? statementsOf(old) : [], at, isNamed),
    ),
    checks: fields.checks.length > 0 ? fields.checks : undefined,
  });
  if ('add' in edit)
    return editJson(bytes, [{ path: ['evals', -1], value: { id: nextId(evals), ...fieldsOf(edit.add) } }]);

  const old = evals[edit.at];
  if (old?.prompt !== edit.was) throw changedElsewhere(file);
  if (!edit.set) return editJson(bytes, [{ path: ['evals', edit.at], value: undefined }]);
  const edits = Object.entries(fieldsOf(edit.set, old))
    .filter(([key, value]) => !isDeepStrictEqual(value, old[key as keyof WrittenCase]))
    .map(([key, value]): JsonEdit => ({ path: ['evals', edit.at, key], value }));
  return editJson(bytes, edits);
}

function listKeyOf(evals: readonly WrittenCase[]): 'assertions' | 'expectations' {
  return evals.some(({ assertions }) => assertions) ? 'assertions' : 'expectations';
}

function statementsOf({ expectations, assertions }: WrittenCase): Statement[] {
  return [...(expectations ?? []), ...(assertions ?? [])];
}

function wordsOf(statement: Statement): string {
  return typeof statement === 'string' ? statement : String(statement.description ?? statement.text ?? statement.name);
}

/** A statement that stays keeps all that it had. A new one takes the form that the file uses. */
function statementFor(text: string, old: readonly Statement[], at: number, isNamed: boolean): Statement {
  const kept = old.find((statement) => wordsOf(statement) === text);
  if (kept || !isNamed) return kept ?? text;
  const name =
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 5)
      .join('-') ?? `check-${at + 1}`;
  return { name, description: text };
}

function nextId(evals: readonly WrittenCase[]): number | string {
  const numbers = evals.map(({ id }) => Number(id)).filter(Number.isInteger);
  const next = numbers.reduce((most, id) => Math.max(most, id), evals.length) + 1;
  return typeof evals[0]?.id === 'string' ? String(next) : next;
}
