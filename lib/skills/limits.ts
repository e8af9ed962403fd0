const MIB = 1024 * 1024;

export const LIMITS = {
  skillFileBytes: MIB,
  skillFiles: 2_000,
  skillBytes: 32 * MIB,
  archiveEntries: 10_000,
  archiveBytes: 256 * MIB,
  pathLength: 1_024,
  yamlDepth: 100,
  /** Keys, values, marks and line ends. The parser needs about a kilobyte for each. */
  yamlTokens: 100_000,
  /** Characters that YAML aliases may add to a document. */
  yamlAliasGrowth: 1_000_000,
} as const;

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatMib(bytes: number): string {
  return `${Math.ceil((bytes / MIB) * 10) / 10} MiB`;
}
