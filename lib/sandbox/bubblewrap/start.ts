import type { Python } from '../interpreters';
import { commandOf } from '../job-command';
import type { Job } from '../sandbox';
import type { CellKind } from './pool';
import { JOB_FOLDER, PROXY_PORT, RELAY, START } from './programs';

/** How a cell starts a job. */
export interface Start {
  kind: CellKind;
  /** The script that the cell's interpreter runs, and its arguments. */
  argv: string[];
  /** For the job's folder. */
  files: [name: string, content: string][];
}

/** A plain script goes straight to an interpreter that is already up. One that needs more goes through `START`. */
export async function startOf(job: Job, bash: string, python: Python): Promise<Start> {
  const { language, network, env = {} } = job;
  if (language !== 'javascript' && !network && Object.keys(env).length === 0) {
    return { kind: language, argv: [job.script, ...job.args], files: [] };
  }
  const files: Start['files'] = [['start', START]];
  const variables = { ...env };
  if (network) {
    const { networkEnvironment, trustedCertificates } = await import('../network/settings');
    Object.assign(variables, { ...networkEnvironment(PROXY_PORT, `${JOB_FOLDER}/certificates.pem`), ...env });
    files.push(['relay', RELAY], ['certificates.pem', trustedCertificates(network.certificates)]);
  }
  files.push([
    'env',
    Object.entries(variables)
      .map(([name, value]) => `${name}=${value}\0`)
      .join(''),
  ]);
  return { kind: 'bash', argv: [`${JOB_FOLDER}/start`, python.executable, ...commandOf(job, bash, python)], files };
}
