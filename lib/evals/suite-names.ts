export const TRIGGER_SETS = [/^eval[_-]set\.json$/i, /^eval[_-]queries\.json$/i, /trigger.*\.json$/i];
export const EVALSET = /\.(evalset|test)\.json$/i;

/** For a path in a skill's folder. */
export function isSuiteFile(path: string): boolean {
  const isNamedSo = [...TRIGGER_SETS, /^evals\.json$/i].some((pattern) => pattern.test(path));
  return /^evals\//i.test(path) || EVALSET.test(path) || (isNamedSo && !path.includes('/'));
}
