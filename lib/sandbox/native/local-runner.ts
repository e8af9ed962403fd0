import { UserError } from '../../user-error';
import { findPython } from '../interpreters';
import type { Runner } from '../runner';
import type { Limits } from '../sandbox';
import { runInFolder } from './run-in-folder';

export async function localRunner(limits: Limits): Promise<Runner> {
  if (process.platform === 'win32') {
    throw new UserError('unavailable', '--sandbox local needs Linux or macOS. Use WSL 2, or --sandbox wasm.');
  }
  const python = await findPython();
  return {
    kind: 'local',
    label: 'No sandbox',
    note: 'Scripts run with your own rights: they can reach your files and the network.',
    python: python?.executable,
    run: (job, watch) => runInFolder(job, watch, { limits, python, confine: () => [] }),
  };
}
