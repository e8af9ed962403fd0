export const NEED_KINDS = ['shell', 'javascript', 'python', 'node', 'program', 'network', 'secret', 'server'] as const;

/** Something that a skill needs, and that it does not get by default. */
export interface Need {
  /** `python` and `node` are packages. A `program` is one of the system's, which only the person can install. */
  kind: (typeof NEED_KINDS)[number];
  /** The packages, the program, the secret, or the server's command or address. */
  names: string[];
  /** Ends the sentence "It needs this, because …". */
  because: string;
  skill?: string;
}

export function describeNeed({ kind, names }: Need): string {
  const list = names.join(', ');
  const packages = `package${names.length === 1 ? '' : 's'} ${list}`;
  return {
    shell: 'the shell and file tools',
    javascript: 'JavaScript',
    python: `the Python ${packages}`,
    node: `the npm ${packages}`,
    program: `the program ${list}`,
    network: 'the network',
    secret: `the secret ${list}`,
    server: 'an MCP server',
  }[kind];
}

/** What the scripts of these steps were found to lack. */
export function needsIn(steps: readonly { notes?: { needs?: Need[] } }[]): Need[] {
  return steps.flatMap(({ notes }) => notes?.needs ?? []);
}
