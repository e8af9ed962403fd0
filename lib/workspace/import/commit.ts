import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { DRAFT_PREFIX, findSkillFile, pathBelow } from '../../skills/paths';
import { applyEdits } from '../../skills/positions';
import { cite, decodeText, utf8Text } from '../../skills/text';
import { writeText } from '../../skills/yaml/write';
import { UserError } from '../../user-error';
import { relativeTo } from '../locate-skills';
import { discard, type Landing, land } from './landing';
import { type Destination, Places } from './plan';
import type { StagedImport, StagedSkill } from './stage';
import type { Task } from './task';
import type { ImportedSkill, SkillChoice } from './types';

export interface CommitTask extends Task {
  /** Copies a folder, given relative to the root, before it is replaced, and says where to. If it throws, nothing changes. */
  keep?(folder: string): string | Promise<string>;
  /** Stores what `finishLanding` is to be given if the process dies; null when nothing is left to do. */
  journal?(landing: Landing | null): void;
}

interface Move {
  skill: StagedSkill;
  /** Relative to the root. */
  to: string;
  replaces?: string;
  newName?: string;
}

/** Puts the chosen skills into a workspace: all of them or, if anything fails or it is cancelled, none. */
export async function commitImport(
  staged: StagedImport,
  choices: readonly SkillChoice[],
  destination: Destination,
  task: CommitTask,
): Promise<ImportedSkill[]> {
  const { moves, outcomes } = decide(staged, choices, destination);
  if (moves.length === 0) return outcomes;
  const root = realpathSync(destination.root);
  // Inside the workspace, so that the last step is a rename on one disk.
  const scratch = basename(mkdtempSync(join(root, DRAFT_PREFIX)));
  const landing = { scratch, renames: renamesOf(moves, scratch), config: configChange(destination, moves, outcomes) };
  try {
    task.journal?.({ scratch, renames: [] });
    await writeSkills(moves, join(root, scratch), task);
    for (const { skill, replaces } of moves) {
      const outcome = replaces && outcomes.find(({ id }) => id === skill.id);
      if (outcome) outcome.keptAt = await task.keep?.(replaces);
    }
    task.signal?.throwIfAborted();
    task.journal?.(landing);
  } catch (error) {
    discard(root, scratch);
    throw error;
  }
  try {
    land(root, landing);
  } finally {
    task.journal?.(null);
  }
  return outcomes;
}

function decide(
  staged: StagedImport,
  choices: readonly SkillChoice[],
  destination: Destination,
): { moves: Move[]; outcomes: ImportedSkill[] } {
  const chosen = new Map(choices.map(({ id, onClash }) => [id, onClash]));
  const byId = new Map(staged.skills.map((skill) => [skill.id, skill]));
  const unknown = choices.find(({ id }) => !byId.has(id));
  if (unknown) throw new UserError('invalid', `The import has no skill with the id ${cite(unknown.id)}.`);
  const places = new Places(destination);
  const moves = new Map<string, Move>();
  const replaced = new Set<string>();
  const carrierOf = ({ within = '' }: StagedSkill): Move | undefined => {
    const outer = byId.get(within);
    return outer && (moves.get(outer.id) ?? carrierOf(outer));
  };

  const outcomes = staged.skills
    .filter(({ id }) => chosen.has(id))
    .map((skill): ImportedSkill => {
      const {
        id,
        report: { name },
      } = skill;
      const carrier = carrierOf(skill);
      if (carrier)
        return {
          id,
          name,
          outcome: 'added',
          folder: pathBelow(carrier.to, relativeTo(carrier.skill.folder, skill.folder)),
        };
      const clash = places.clashOf(skill);
      const choice = clash && chosen.get(id);
      if (choice === 'skip') return { id, name, outcome: 'skipped' };
      if (clash && (!choice || !clash.choices.includes(choice) || (choice === 'replace' && replaced.has(clash.path)))) {
        const message = `${cite(name ?? skill.folderName)} clashes with ${cite(clash.path)}. Choose one of: ${clash.choices.join(', ')}.`;
        throw new UserError('conflict', message);
      }
      const newName = choice === 'keep-both' ? clash?.otherName : undefined;
      const replaces = choice === 'replace' ? clash?.path : undefined;
      const to = replaces
        ? places.replacing(replaces, skill)
        : pathBelow(destination.parent, newName ?? skill.folderName);
      places.take(skill, newName);
      if (replaces) replaced.add(replaces);
      moves.set(id, { skill, to, replaces, newName });
      return { id, name: newName ?? name, outcome: replaces ? 'replaced' : newName ? 'renamed' : 'added', folder: to };
    });
  return { moves: [...moves.values()], outcomes };
}

async function writeSkills(moves: readonly Move[], scratch: string, task: Task): Promise<void> {
  const total = moves.reduce((sum, { skill }) => sum + skill.report.files.length, 0);
  let done = 0;
  for (const [index, { skill, newName }] of moves.entries()) {
    const main = findSkillFile(skill.report.files);
    for (const file of skill.report.files) {
      if (done++ % 50 === 0) {
        await yieldToOthers();
        task.signal?.throwIfAborted();
        task.onProgress?.({ step: 'writing', done: done - 1, total, unit: 'files' });
      }
      const source = pathBelow(skill.folder, file);
      const content = skill.tree.read(source) as Uint8Array;
      const path = join(scratch, String(index), file);
      const mode = skill.tree.stat(source)?.executable ? 0o777 : 0o666;
      try {
        mkdirSync(dirname(path), { recursive: true });
        // "wx" catches two names that this disk takes for one.
        writeFileSync(path, newName && file === main ? renamed(content, skill, newName) : content, {
          mode,
          flag: 'wx',
        });
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        throw new UserError(
          'invalid',
          `${cite(file)} of ${cite(skill.path)} cannot be written here (${code}), so nothing was imported.`,
        );
      }
    }
  }
}

/** SKILL.md with another name, and the rest as it was. */
function renamed(content: Uint8Array, { nameRange }: StagedSkill, name: string): Uint8Array {
  if (!nameRange) return content;
  const edits = [{ ...nameRange, text: writeText(name) }];
  const text = utf8Text(content);
  if (text !== undefined) return Buffer.from(applyEdits(text, edits));
  const { encoding } = decodeText(content);
  // Latin-1 takes any bytes to text and back unchanged.
  if (encoding === 'utf-8') return Buffer.from(applyEdits(Buffer.from(content).toString('latin1'), edits), 'latin1');
  return Buffer.from(applyEdits(new TextDecoder(encoding).decode(content), edits));
}

function renamesOf(moves: readonly Move[], scratch: string): Landing['renames'] {
  return moves.flatMap(({ to, replaces }, index) => [
    ...(replaces ? [{ from: replaces, to: `${scratch}/old-${index}` }] : []),
    { from: `${scratch}/${index}`, to },
  ]);
}

function configChange(
  { configFile, skills }: Destination,
  moves: readonly Move[],
  outcomes: readonly ImportedSkill[],
): Landing['config'] {
  if (configFile === undefined) return undefined;
  const replaced = new Map(moves.map(({ skill, replaces }) => [skill.id, replaces]));
  const registry = new Set(skills.flatMap(({ folder, inRegistry }) => (inRegistry ? [folder] : [])));
  const arrivals = outcomes.flatMap(({ id, folder }) =>
    folder === undefined || registry.has(replaced.get(id)) ? [] : [{ folder, replaces: replaced.get(id) }],
  );
  return { file: configFile, arrivals };
}
