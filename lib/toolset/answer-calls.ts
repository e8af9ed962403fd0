import type { Actions, FunctionCall, JsonObject, Part } from '../trace/event';
import type { CallNotes } from '../trace/notes';
import type { Progress } from '../trace/progress';
import { messageOf } from '../user-error';
import { toolsOnOffer } from './offer';
import { type Call, type Tool, ToolError, type Turn } from './tool';

interface Answers {
  parts: Part[];
  actions: Actions | undefined;
}

/**
 * Gives every call of one reply a result, in call order. Scripts run side by side.
 * `notes` gets an item for each call as it starts.
 */
export async function answerCalls(
  calls: readonly FunctionCall[],
  tools: ReadonlyMap<string, Tool>,
  turn: Turn,
  notes: Record<string, CallNotes>,
  onProgress: (progress: Progress) => void,
): Promise<Answers> {
  let earlier: Promise<unknown> = Promise.resolve();
  let offered = [...tools.keys()];
  const pending = calls.map(({ id, name, args }) => {
    const call: Call = {
      turn,
      notes: { durationMs: 0 },
      earlier,
      onOutput: (stream, text) => onProgress({ type: 'output', callId: id, stream, text }),
    };
    notes[id] = call.notes;
    const part = answer({ id, name, args }, tools, call).then((response) => {
      const mask = turn.host.mask?.();
      if (mask) Object.assign(call.notes, mask.json({ warnings: call.notes.warnings, needs: call.notes.needs }));
      return { functionResponse: { id, name, response: mask ? mask.json(response) : response } };
    });
    if (call.notes.stateDelta) offered = noteToolChanges(offered, call);
    earlier = Promise.all([earlier, part]);
    return part;
  });
  return { parts: await Promise.all(pending), actions: actionsOf(Object.values(notes)) };
}

async function answer(asked: FunctionCall, tools: ReadonlyMap<string, Tool>, call: Call): Promise<JsonObject> {
  const { name, args } = asked;
  const tool = tools.get(name);
  const given = call.turn.standIn?.(asked, tool, call);
  if (given) return given;
  if (!tool) {
    call.notes.notOffered = true;
    return { error: `No tool named "${name}" is on offer. You can call: ${[...tools.keys()].join(', ') || 'none'}.` };
  }
  if (tool.outside) call.notes.outside = true;
  const start = performance.now();
  try {
    const result = tool.run(args, call);
    // Not awaited unless it must be: the wait would count the calls after it.
    return result instanceof Promise ? await result : result;
  } catch (error) {
    return { error: messageOf(error), error_code: error instanceof ToolError ? error.code : 'EXECUTION_ERROR' };
  } finally {
    call.notes.durationMs = millisecondsSince(start);
  }
}

export function millisecondsSince(start: number): number {
  return Math.round((performance.now() - start) * 100) / 100;
}

function noteToolChanges(before: string[], { turn, notes }: Call): string[] {
  const after = [...toolsOnOffer(turn).keys()];
  const gained = after.filter((name) => !before.includes(name));
  const lost = before.filter((name) => !after.includes(name));
  if (gained.length > 0) notes.toolsGained = gained;
  if (lost.length > 0) notes.toolsLost = lost;
  return after;
}

function actionsOf(calls: readonly CallNotes[]): Actions | undefined {
  const state = calls.flatMap((call) => Object.entries(call.stateDelta ?? {}));
  const artifacts = calls
    .flatMap((call) => call.files ?? [])
    .flatMap(({ path, version }) => (version === undefined ? [] : [[path, version] as const]));
  if (state.length + artifacts.length === 0) return undefined;
  return {
    ...(state.length > 0 && { stateDelta: Object.fromEntries(state) }),
    ...(artifacts.length > 0 && { artifactDelta: Object.fromEntries(artifacts) }),
  };
}
