import { Cell } from './cell';
import type { Launcher } from './launcher';

export type CellKind = 'python' | 'bash';

/** The cells that share one set of mounts, some of them started ahead. */
export class Pool {
  /** How many jobs are in it. */
  busy = 0;
  private readonly spares: Record<CellKind, Promise<Cell | undefined>[]> = { python: [], bash: [] };
  private launcher: Launcher | undefined;

  constructor(
    private readonly launch: () => Launcher,
    private readonly nextUser: () => number | undefined,
  ) {}

  stock(kind: CellKind, count: number): void {
    // A spare's failure is left for the job that then starts a cell itself to report.
    while (this.spares[kind].length < count) this.spares[kind].push(this.start(kind).catch(() => undefined));
  }

  async take(kind: CellKind): Promise<Cell> {
    // Spares hold no claim on the event loop, but a job that waits for one does.
    const keepAlive = setInterval(() => {}, 60_000);
    try {
      const spare = await this.spares[kind].shift();
      if (spare?.alive && this.launcher?.alive) return spare;
      spare?.dispose();
      return await this.start(kind);
    } finally {
      clearInterval(keepAlive);
    }
  }

  async close(): Promise<void> {
    this.launcher?.close();
    const { python, bash } = this.spares;
    for (const cell of await Promise.all([...python.splice(0), ...bash.splice(0)])) cell?.dispose();
  }

  private async start(kind: CellKind): Promise<Cell> {
    if (!this.launcher?.alive) this.launcher = this.launch();
    const user = this.nextUser();
    return new Cell(await this.launcher.start(kind, user), user);
  }
}
