export const SANDBOX_CHOICES = ['auto', 'os', 'wasm', 'local'] as const;

export type SandboxChoice = (typeof SANDBOX_CHOICES)[number];

export interface Limits {
  memoryBytes: number;
  processes: number;
  scratchBytes: number;
  /** How much of each output stream is kept. */
  outputBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  memoryBytes: 2048 * 1024 * 1024,
  processes: 128,
  scratchBytes: 512 * 1024 * 1024,
  outputBytes: 1_000_000,
};

/** HTTP and TLS, through a proxy of the sandbox's own. The machine's proxy and certificate variables apply. */
export interface Network {
  /** The address of the person's proxy, where those variables name none. */
  proxy?: string;
  /** A file of more authorities to trust. */
  certificates?: string;
}

/** Folders of this machine with installed packages: Python's in `site`, and npm's in `node_modules`. */
export interface PackageFolders {
  python?: string;
  node?: string;
  /** For the installer. */
  writable?: boolean;
}

export interface Job {
  /** `javascript` takes in TypeScript. */
  language: 'python' | 'bash' | 'javascript';
  /** A key of `files`. The script sees it as its own name. */
  script: string;
  args: string[];
  /** What the working folder holds. A path that ends in a slash is an empty folder. */
  files: ReadonlyMap<string, Uint8Array>;
  /** The absolute path of the working folder inside the sandbox, where it matters. */
  workdir?: string;
  stdin?: string;
  /** Variables besides the fixed ones. */
  env?: Record<string, string>;
  network?: Network;
  packages?: PackageFolders;
  timeoutMs: number;
  signal: AbortSignal;
  onOutput?(stream: 'stdout' | 'stderr', text: string): void;
}

export interface Output {
  /** Up to `outputBytes` of the stream, as printed. */
  text: string;
  /** How many bytes came after that. */
  droppedBytes: number;
}

export interface Outcome {
  stdout: Output;
  stderr: Output;
  /** As Python reports it: minus the signal's number for a script that was killed. */
  exitCode: number;
  endedBy?: 'time' | 'memory' | 'disk' | 'output' | 'stop';
  /** New and changed paths, named as in `files`; null for one that was removed. Links are never followed. */
  changes: Map<string, Uint8Array | null>;
  /** Paths that `changes` leaves out, because they are too large, too many or unreadable. */
  uncollected?: string[];
  /** Absent if the job had none. */
  network?: 'used' | 'unused';
}

/** Runs each job in a fresh folder, and keeps nothing between jobs. */
export interface Sandbox {
  readonly kind: 'os' | 'wasm' | 'local';
  /** As the status bar names it. */
  readonly label: string;
  /** Why `auto` chose it, or what it lacks. */
  readonly note?: string;
  /** The machine's interpreter that runs Python scripts, if one does. */
  readonly python?: string;
  /** Rejects only if the script could not be started. An abort resolves, with the output so far. */
  run(job: Job): Promise<Outcome>;
  /** A hint that jobs in these languages are likely, so that interpreters can be started ahead. */
  warm(languages: Iterable<Job['language']>): void;
  close(): Promise<void>;
}
