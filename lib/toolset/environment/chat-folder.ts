import { isPrivateFile } from '../../private-file';
import { isPythonCache } from '../../skills/paths';
import type { Skill } from '../../skills/skill';
import { attachmentsOf } from '../../trace/attachments';
import { CHAT_FOLDER, skillFolderOf } from '../../trace/environment-calls';
import type { CallNotes } from '../../trace/notes';
import type { Agent } from '../agent';
import { activeSkills } from '../lifecycle';
import type { Turn } from '../tool';

/** Files by path, each read when it is asked for. A path that ends in a slash is an empty folder. */
export type Listing = Map<string, () => Uint8Array | undefined>;

/** Past this many files, a command gets only the skills that it is likely to use. */
const MOST_FILES_COPIED = 400;

export function readListing(listing: Listing): Map<string, Uint8Array> {
  return new Map([...listing].map(([path, read]) => [path, read() ?? new Uint8Array()]));
}

/**
 * Lays over `listing` what has happened to a lasting folder: the attachments, and the changes noted under `folderOf`.
 * Nothing is kept on disk, so the folder outlasts a restart, follows a fork, and shows an edited skill at once.
 */
export function withHistory(listing: Listing, turn: Turn, folderOf?: string): Listing {
  const apply = (call: CallNotes): void => {
    if (folderOf === undefined || call.folderOf !== folderOf) return;
    for (const path of call.removedPaths ?? []) listing.delete(path);
    for (const path of call.newFolders ?? []) listing.set(path, () => undefined);
    for (const { path, hash } of call.files ?? []) listing.set(path, () => turn.blobs.get(hash));
  };
  for (const entry of turn.entries) {
    for (const { name, data } of attachmentsOf(entry)) listing.set(name, () => Buffer.from(data, 'base64'));
    for (const call of Object.values(entry.notes.calls ?? {})) apply(call);
  }
  for (const call of turn.runningCalls()) apply(call);
  return listing;
}

/** The folder of the shell and file tools. With `command`, a large workspace leaves the unused skills empty. */
export function chatFolderOf(turn: Turn, command?: string): Listing {
  const skills = everySkill(turn.agent);
  const active = activeSkills(turn);
  const copiesAll = command === undefined || skills.flatMap(pathsOf).length <= MOST_FILES_COPIED;
  const listing: Listing = new Map();
  for (const skill of skills) {
    const { name } = skill.frontmatter;
    const isWanted = copiesAll || active.includes(name) || command.includes(name);
    if (!isWanted) listing.set(`${skillFolderOf(name)}/`, () => undefined);
    else
      for (const path of pathsOf(skill))
        listing.set(`${skillFolderOf(name)}/${path}`, () => readSkillPath(skill, path));
  }
  return withHistory(listing, turn, CHAT_FOLDER);
}

function everySkill({ skills, registry }: Agent): Skill[] {
  return [...new Map([...(registry ?? []), ...skills]).values()];
}

/** Every file of a skill that the agent may see. */
export function pathsOf(skill: Skill): readonly string[] {
  return skill.folder?.files.filter((path) => !isPrivateFile(path) && !isPythonCache(path)) ?? skill.resourcePaths;
}

export function readSkillPath(skill: Skill, path: string): Uint8Array | undefined {
  const content = skill.readResource(path) ?? skill.folder?.read(path);
  return typeof content === 'string' ? Buffer.from(content) : content;
}
