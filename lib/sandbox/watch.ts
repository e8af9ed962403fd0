import { StringDecoder } from 'node:string_decoder';
import type { Job, Limits, Outcome, Output } from './sandbox';

export const STREAMS = ['stdout', 'stderr'] as const;

export type Stream = (typeof STREAMS)[number];
export type Ending = NonNullable<Outcome['endedBy']>;

/** A script that has printed this much beyond what is kept is taken to be printing without end. */
const FLOOD_BYTES = 256 * 1024 * 1024;

class Capture {
  readonly output: Output = { text: '', droppedBytes: 0 };
  private readonly decoder = new StringDecoder('utf8');
  private keptBytes = 0;

  constructor(
    private readonly limit: number,
    private readonly onText: (text: string) => void,
  ) {}

  write(bytes: Uint8Array): void {
    const kept = bytes.subarray(0, this.limit - this.keptBytes);
    this.keptBytes += kept.length;
    this.output.droppedBytes += bytes.length - kept.length;
    this.append(this.decoder.write(kept));
  }

  finish(): Output {
    // Half a character at the cut is our doing, and is left out.
    if (this.output.droppedBytes === 0) this.append(this.decoder.end());
    return this.output;
  }

  private append(text: string): void {
    if (!text) return;
    this.output.text += text;
    this.onText(text);
  }
}

/** Watches one job, in any kind of sandbox: keeps its output, and ends it on Stop or at a cap. */
export class Watch {
  endedBy?: Ending;
  private readonly captures: Record<Stream, Capture>;
  private kill?: () => void;

  constructor(
    private readonly job: Job,
    limits: Limits,
  ) {
    const capture = (stream: Stream): Capture =>
      new Capture(limits.outputBytes, (text) => job.onOutput?.(stream, text));
    this.captures = { stdout: capture('stdout'), stderr: capture('stderr') };
  }

  /** Runs the clock until `exited` settles. `kill` must make it settle. */
  async until<T>(exited: Promise<T>, kill: () => void): Promise<T> {
    const { signal, timeoutMs } = this.job;
    const stop = (): void => this.end('stop');
    const timer = setTimeout(() => this.end('time'), Math.min(timeoutMs, 2 ** 31 - 1));
    this.kill = kill;
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    try {
      return await exited;
    } finally {
      this.kill = undefined;
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    }
  }

  write(stream: Stream, bytes: Uint8Array): void {
    const capture = this.captures[stream];
    capture.write(bytes);
    if (capture.output.droppedBytes > FLOOD_BYTES) this.end('output');
  }

  end(reason: Ending): void {
    if (this.endedBy || !this.kill) return;
    this.endedBy = reason;
    this.kill();
  }

  finish(): Record<Stream, Output> {
    return { stdout: this.captures.stdout.finish(), stderr: this.captures.stderr.finish() };
  }
}
