import { playLive } from '@/lib/evals/goldens/live';
import type { Replay } from '@/lib/evals/goldens/replay';
import type { Stage } from '@/lib/evals/goldens/stage';
import { SIMULATOR } from '@/lib/models/catalogue';
import type { ScriptHost } from '@/lib/toolset/tool';
import type { Recording } from '@/lib/trace/recording';
import { UserError } from '@/lib/user-error';
import { modelOf, noteIfSimulator } from '../model';
import type { TestOptions } from './test';

export async function livePlayer(
  options: TestOptions,
  hostFor: (stage: Stage) => ScriptHost,
  signal: AbortSignal,
): Promise<(recording: Recording, stage: Stage) => Promise<Replay>> {
  const { maxModelCalls, ignoreArgs = false } = options;
  const model = await modelOf(options);
  if (model.id === SIMULATOR && !options.model) {
    throw new UserError('invalid', '--live needs a real model. Set GOOGLE_API_KEY, or name one with --model.');
  }
  noteIfSimulator(model);
  return (recording, stage) =>
    playLive(recording, stage, { model, host: hostFor(stage), signal, maxModelCalls, ignoreArgs });
}
