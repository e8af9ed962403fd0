import { openSandbox } from '@/lib/sandbox/open-sandbox';
import type { Job, Sandbox } from '@/lib/sandbox/sandbox';

async function works(choice: 'os' | 'local'): Promise<boolean> {
  try {
    const sandbox = await openSandbox({ choice });
    const { exitCode } = await python(sandbox, 'pass');
    await sandbox.close();
    return exitCode === 0;
  } catch {
    return false;
  }
}

type Extras = Partial<Omit<Job, 'files'>> & { files?: Record<string, string> };

function run(sandbox: Sandbox, language: Job['language'], script: string, source: string, extras: Extras) {
  const files = Object.entries({ [script]: source, ...extras.files });
  return sandbox.run({
    language,
    script,
    args: [],
    timeoutMs: 30_000,
    signal: new AbortController().signal,
    ...extras,
    files: new Map(files.map(([path, text]) => [path, Buffer.from(text)])),
  });
}

export const python = (sandbox: Sandbox, source: string, extras: Extras = {}) =>
  run(sandbox, 'python', 'scripts/x.py', source, extras);

export const bash = (sandbox: Sandbox, source: string, extras: Extras = {}) =>
  run(sandbox, 'bash', 'scripts/x.sh', source, extras);

/** CI sets this, so that a sandbox that has stopped working cannot go unnoticed. */
const isRequired = process.env.REQUIRE_OS_SANDBOX === 'true';
export const hasOsSandbox = isRequired || (await works('os'));
export const hasBubblewrap = hasOsSandbox && process.platform === 'linux';
export const hasLocalPython = isRequired || (await works('local'));

export const KINDS = (['os', 'wasm', 'local'] as const).filter(
  (kind) => ({ os: hasOsSandbox, wasm: true, local: hasLocalPython })[kind],
);

/** Stops a job as soon as it prints. */
export function stopOnOutput(): Pick<Job, 'signal' | 'onOutput'> {
  const controller = new AbortController();
  return { signal: controller.signal, onOutput: () => controller.abort() };
}
