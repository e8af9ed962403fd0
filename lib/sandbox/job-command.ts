import { UserError } from '../user-error';
import type { Python } from './interpreters';
import { RUN_MAIN } from './python-main';
import type { Job } from './sandbox';

/** The whole command line of a job. */
export function commandOf({ language, script, args }: Job, bash: string, python: Python | undefined): string[] {
  if (language === 'bash') return [bash, '--', script, ...args];
  if (language === 'javascript') return [process.execPath, '--', script, ...args];
  if (!python) throw new UserError('unavailable', 'Python 3 is not installed. Install it, or choose --sandbox wasm.');
  return [python.executable, '-c', `${RUN_MAIN}\nimport sys\nrun_main(sys.argv[1:])`, script, ...args];
}
