import { type Prompt, readPrompt } from '../agent/prompt';
import { type Replay, recordedTurns } from '../evals/goldens/replay';
import { MANUAL } from '../models/catalogue';
import { ManualModel } from '../models/manual';
import type { Model } from '../models/model';
import type { ChatAddress } from '../sessions/chat-store';
import type { Part } from '../trace/event';
import { blobsIn, entriesBeforeFork } from '../trace/fork';
import { oneLine } from '../trace/format';
import { promptToRepeat } from '../trace/history';
import { turnsOf } from '../trace/steps';
import { UserError } from '../user-error';
import type { App } from './app';
import type { Playground } from './playground';
import type { ChatPlace, Fork, Origin } from './steer-api';

type Run = Omit<Replay, 'result'>;

/** Runs that the person steers: forked, played by hand, or recorded again. Their turns belong to the server. */
export class Steer {
  readonly manual = new ManualModel();

  constructor(
    private readonly app: App,
    private readonly playground: Playground,
  ) {}

  /** Starts a turn in which the person is the model. */
  async play(address: ChatAddress, parts: Part[]): Promise<void> {
    const { finished } = await this.app.chatDesk.send(address, { parts, stream: false, model: this.manual });
    finished.catch(shownInChat);
  }

  forkChat(address: ChatAddress, fork: Fork): Promise<ChatPlace> {
    this.app.chatDesk.requireWorkspace(address);
    const { session, blobs } = this.app.chats.open(address);
    const run = { entries: session.entries, initialState: session.initialState, blobs };
    return this.#fork(run, fork, address.userId, { kind: 'fork', ...address });
  }

  async forkReplay(userId: string, replayId: string, fork: Fork): Promise<ChatPlace> {
    return this.#fork((await this.app.tests()).keptReplay(replayId), fork, userId);
  }

  /** Sends a test's prompts to a model, in a new chat that can then replace the test. */
  async recordAgain(userId: string, testId: string, modelId?: string): Promise<ChatPlace> {
    const { recording, problem = '', file } = (await this.app.tests()).test(testId);
    if (!recording) throw new UserError('invalid', problem);
    const model = await this.#model(modelId);
    const turns = recordedTurns(recording).map(({ prompt, disabledSkills = [] }) => ({
      prompt,
      settings: this.app.turnSettings(model, true, disabledSkills),
    }));
    const state = recording.initialState ?? this.app.workspace.current().config.state;
    const address = this.app.chatDesk.store(
      userId,
      state,
      [],
      recording.format === 'evalset' ? undefined : { kind: 'recording', file },
    );
    const playAll = async (): Promise<void> => {
      for (const { prompt, settings } of turns) {
        const events = await this.app.chats.openForTurn(address).send(prompt, settings);
        if (events.at(-1)?.errorCode) return;
      }
    };
    playAll().catch(shownInChat);
    return { workspace: this.app.name, id: address.id };
  }

  async #fork({ entries, initialState, blobs }: Run, fork: Fork, userId: string, origin?: Origin): Promise<ChatPlace> {
    const model = await this.#model(fork.model);
    const turn = turnsOf(entries).find(({ steps }) => steps.some(({ id }) => id === fork.step));
    const step = turn?.steps.find(({ id }) => id === fork.step);
    if (!turn || !step) throw new UserError('not_found', `This run has no step ${fork.step}.`);
    if (fork.prompt !== undefined && step.kind !== 'prompt')
      throw new UserError('invalid', 'That step is not a prompt.');
    if (fork.response && !step.response) throw new UserError('invalid', 'That step has no result to change.');
    const kept = entriesBeforeFork(entries, step, fork.response);
    if (kept.length === 0 && step.kind !== 'prompt')
      throw new UserError('invalid', 'No prompt comes before that step.');

    const opening = entries[turn.start];
    const settings = this.app.turnSettings(model, true, opening?.notes.turn?.disabledSkills ?? []);
    let prompt: Prompt | undefined;
    if (step.kind === 'prompt') {
      const attached = opening?.event.content?.parts.filter(({ text }) => text === undefined) ?? [];
      const parts = [{ text: fork.prompt ?? promptToRepeat(turn) }, ...attached];
      prompt = { ...readPrompt(parts, settings.agent), stateDelta: opening?.event.actions?.stateDelta };
    }

    const address = this.app.chatDesk.store(userId, initialState, kept, origin);
    const chat = this.app.chats.openForTurn(address);
    for (const hash of blobsIn(kept)) {
      const bytes = blobs.get(hash);
      if (bytes) chat.blobs.put(bytes);
    }
    chat.send(prompt, settings).catch(shownInChat);
    this.app.chatDesk.rename(address, `Fork: ${oneLine(fork.prompt ?? turn.prompt)}`);
    return { workspace: this.app.name, id: address.id };
  }

  async #model(id: string | undefined): Promise<Model> {
    if (id === MANUAL) return this.manual;
    return id === undefined ? this.playground.model() : this.playground.modelNamed(id);
  }
}

/** A turn that could not be stored is reported to every tab on its chat, as the chat's failure. */
function shownInChat(): void {}
