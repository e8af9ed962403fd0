import { shellLine } from '../trace/shell-line';

/** One item of `mcp_servers`. It has a command or an address. */
export interface McpServer {
  name: string;
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  url?: string;
  headers?: Record<string, string>;
}

const SECRET = /\$\{(\w+)\}/g;

/** What the person approves. It spells out everything that decides what is started or contacted, and with what. */
export function approvalOf({ command = '', args = [], env = {}, url, headers = {} }: McpServer): string {
  if (url)
    return shellLine([url, ...Object.entries(headers).flatMap(([name, value]) => ['--header', `${name}: ${value}`])]);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${shellLine([value])} `);
  // In quotes, a command cannot pass for a variable or an address.
  const program = /[=:]/.test(command) ? `"${shellLine([command])}"` : shellLine([command]);
  return `${variables.join('')}${program} ${shellLine(args)}`.trimEnd();
}

/** The secrets that its variables and headers name as `${NAME}`. */
export function secretsNamedBy({ env, headers }: McpServer): string[] {
  const values = Object.values({ ...env, ...headers });
  return [...new Set(values.flatMap((value) => [...value.matchAll(SECRET)].flatMap(([, name]) => name ?? [])))];
}

export function withSecrets(
  values: Record<string, string> = {},
  secrets: Record<string, string>,
): Record<string, string> {
  const fill = (value: string): string => value.replace(SECRET, (_, name: string) => secrets[name] ?? '');
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fill(value)]));
}
