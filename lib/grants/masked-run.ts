import type { Job, Outcome, Output, Sandbox } from '../sandbox/sandbox';
import type { Mask } from './mask';

/** Runs a job so that no secret leaves it: not in its output as it comes or as it is kept, nor in its files. */
export async function maskedRun(sandbox: Sandbox, job: Job, mask: Mask): Promise<Outcome> {
  const streams = { stdout: mask.stream(), stderr: mask.stream() };
  const outcome = await sandbox.run({
    ...job,
    onOutput(stream, piece) {
      const text = streams[stream](piece);
      if (text) job.onOutput?.(stream, text);
    },
  });
  // A cut may have left the first half of a secret.
  const masked = ({ text, droppedBytes }: Output): Output => ({
    text: droppedBytes > 0 || outcome.endedBy ? mask.stream()(text) : mask.text(text),
    droppedBytes,
  });
  return {
    ...outcome,
    stdout: masked(outcome.stdout),
    stderr: masked(outcome.stderr),
    changes: new Map([...outcome.changes].map(([path, bytes]) => [mask.text(path), bytes && mask.bytes(bytes)])),
    uncollected: mask.json(outcome.uncollected),
  };
}
