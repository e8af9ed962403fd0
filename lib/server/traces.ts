import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { NO_STAGE, stageOf } from '../evals/goldens/stage';
import { readTraceBytes } from '../evals/goldens/test-file';
import { workspaceFrom } from '../evals/goldens/workspace-from-trace';
import type { ChatAddress } from '../sessions/chat-store';
import { formatTrace, freeName, testNameOf } from '../trace/golden';
import { type Recording, renumbered } from '../trace/recording';
import { UserError } from '../user-error';
import { writeNewFolder } from '../workspace/write-folder';
import type { ChatView } from './api';
import type { App } from './app';
import { ownWorkspacesFolder } from './data-folder';
import type { Playground } from './playground';
import type { ChatPlace } from './steer-api';
import type { ReplayView } from './tests-api';

const MOST_CASES = 500;

/** Files become chats, and chats become tests. */
export class Traces {
  constructor(
    private readonly app: App,
    private readonly playground: Playground,
  ) {}

  /** Stores each run in a file as a chat that belongs to no workspace yet. Nothing is replayed. */
  open(userId: string, name: string, bytes: Uint8Array): ChatPlace[] {
    const { recordings, problem } = readTraceBytes(bytes, name);
    if (problem) throw new UserError('invalid', problem);
    if (recordings.length > MOST_CASES) {
      throw new UserError('too_large', `${name} has ${recordings.length} cases, and at most ${MOST_CASES} are opened.`);
    }
    return recordings.map(({ caseId, entries, initialState = {}, format }) => {
      const origin = { kind: 'trace', name: caseId ?? name, format, hasWorkspace: false } as const;
      return { workspace: this.app.name, id: this.app.chatDesk.store(userId, initialState, entries, origin).id };
    });
  }

  /** Moves an opened trace into a workspace, where it can be replayed and carried on. */
  async adopt(address: ChatAddress, workspace: string): Promise<ChatPlace> {
    const { origin, entries, initialState, title } = this.app.chatDesk.maskedView(address);
    if (origin?.kind !== 'trace' || origin.hasWorkspace)
      throw new UserError('conflict', 'This chat has its workspace.');
    const target = this.playground.app(workspace);
    const state = { ...(origin.format !== 'skillyard' && target.workspace.current().config.state), ...initialState };
    const moved = target.chatDesk.store(address.userId, state, entries, { ...origin, hasWorkspace: true });
    if (title) target.chatDesk.rename(moved, title);
    await this.app.chatDesk.delete(address);
    return { workspace, id: moved.id };
  }

  /** Makes a workspace of what some opened traces show, and moves them into it. Returns the place of the first. */
  async makeWorkspace(addresses: ChatAddress[]): Promise<ChatPlace | undefined> {
    const traces = addresses.map((address) => {
      const chat = this.app.chatDesk.maskedView(address);
      return { title: nameOf(chat), recording: recordingOf(chat) };
    });
    const parent = ownWorkspacesFolder(this.playground.options.dataFolder);
    const taken = new Set(this.playground.workspaces().map(({ name }) => name.toLowerCase()));
    const wanted = traces.length > 1 ? 'from-traces' : testNameOf(traces[0]?.title ?? '');
    const name = freeName(wanted, (each) => taken.has(each) || existsSync(join(parent, each)));
    writeNewFolder(join(parent, name), workspaceFrom(traces));
    this.playground.changes.emit('status');
    const places = await Promise.all(addresses.map((address) => this.adopt(address, name)));
    return places[0];
  }

  async replay(address: ChatAddress): Promise<ReplayView> {
    const stage = this.app.chatDesk.hasWorkspace(address) ? stageOf(this.app.workspace.current()) : NO_STAGE;
    return (await this.app.tests()).replayOnce(recordingOf(this.app.chatDesk.maskedView(address)), stage);
  }

  /** `replace` is for a chat that records a test again, and writes over that test. */
  async saveAsTest(address: ChatAddress, replace: boolean): Promise<{ id: string }> {
    this.app.chatDesk.requireWorkspace(address);
    const chat = this.app.chatDesk.maskedView(address);
    const { origin } = chat;
    const { entries, initialState } = recordingOf(chat);
    if (entries.length === 0) throw new UserError('invalid', 'This chat is empty.');
    if (replace && origin?.kind !== 'recording') throw new UserError('invalid', 'This chat records no test again.');
    const file = replace && origin?.kind === 'recording' ? origin.file : undefined;
    return { id: await (await this.app.tests()).save(formatTrace(entries, initialState), nameOf(chat), file) };
  }
}

function nameOf({ origin, title }: ChatView): string {
  return origin?.kind === 'trace' ? origin.name : title;
}

function recordingOf({ activity, origin, entries, initialState }: ChatView): Recording {
  if (activity.running) throw new UserError('conflict', 'A turn is under way in this chat. Let it end first.');
  const format = origin?.kind === 'trace' ? origin.format : 'skillyard';
  const saysNothing = format !== 'skillyard' && Object.keys(initialState).length === 0;
  return { entries: renumbered(entries), initialState: saysNothing ? undefined : initialState, format };
}
