import type { Job } from '../../sandbox/sandbox';
import { type Agent, scriptsOf } from '../agent';

export function languageOf(path: string): Job['language'] | undefined {
  if (/\.py$/i.test(path)) return 'python';
  return /\.(sh|bash)$/i.test(path) ? 'bash' : undefined;
}

/** The languages of the scripts that the agent's skills may run. */
export function languagesOf({ skills, registry, options }: Agent): Set<Job['language']> {
  if (options.executor === 'none') return new Set();
  const scripts = [...skills.values(), ...(registry?.values() ?? [])].flatMap(scriptsOf);
  return new Set(scripts.flatMap((path) => languageOf(path) ?? []));
}
