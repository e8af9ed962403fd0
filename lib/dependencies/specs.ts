export const ECOSYSTEMS = ['python', 'node'] as const;

export type Ecosystem = (typeof ECOSYSTEMS)[number];

/** A name with its versions. Never an option, a path or an address, through which a skill could pick the source. */
const SPECS: Record<Ecosystem, RegExp> = {
  python: /^([a-z0-9][\w.-]*) *(?:\[[\w, .-]*\] *)?(?:\(?[<>=!~][\w<>=!~*+., -]*\)? *)?(?:;[\w<>=!~'"()., -]+)?$/i,
  node: /^((?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*)(?:@(?!\.)[\w<>=~^*|+. -]+)?$/i,
};
const ARCHIVE = /\.(whl|zip|tgz|tar|gz|bz2|xz)$/i;
const MAX_LENGTH = 200;

/** The package that a spec names; undefined if it is no spec for the ecosystem's registry. */
export function nameIn(ecosystem: Ecosystem, spec: string): string | undefined {
  const name = spec.length <= MAX_LENGTH && !ARCHIVE.test(spec) ? SPECS[ecosystem].exec(spec)?.[1] : undefined;
  return ecosystem === 'python' ? name?.toLowerCase().replace(/[-_.]+/g, '-') : name;
}

/** The wanted specs that an installed list does not have. A bare name is met by any version. */
export function missingFrom(ecosystem: Ecosystem, installed: readonly string[], wanted: readonly string[]): string[] {
  const names = new Set(installed.map((spec) => nameIn(ecosystem, spec)));
  const isBare = (spec: string): boolean => /^@?[\w./-]+$/.test(spec);
  return wanted.filter((spec) => !installed.includes(spec) && !(isBare(spec) && names.has(nameIn(ecosystem, spec))));
}

export function isEcosystem(kind: string): kind is Ecosystem {
  return ECOSYSTEMS.some((ecosystem) => ecosystem === kind);
}
