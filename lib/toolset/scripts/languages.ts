import type { Job } from '../../sandbox/sandbox';
import { type Agent, scriptsOf } from '../agent';

export function languageOf(path: string): Job['language'] | undefined {
  if (/\.py$/i.test(path)) return 'python';
  if (/(?<!\.d)\.[cm]?[jt]s$/i.test(path)) return 'javascript';
  return /\.(sh|bash)$/i.test(path) ? 'bash' : undefined;
}

/** The languages of the scripts that the agent's skills may run. */
export function languagesOf({ skills, registry, options, environmentTools }: Agent): Set<Job['language']> {
  const scripts =
    options.executor === 'none' ? [] : [...skills.values(), ...(registry?.values() ?? [])].flatMap(scriptsOf);
  const languages = new Set(scripts.flatMap((path) => languageOf(path) ?? []));
  if (!options.javascript) languages.delete('javascript');
  return environmentTools ? languages.add('bash') : languages;
}
