import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import type { Diagnostic, Severity } from '../skills/diagnostic';
import type { SkillContext } from '../skills/skill';
import { readYaml } from '../skills/yaml';
import { UserError } from '../user-error';
import { type Config, configSchema } from './config-schema';

export const CONFIG_FILE = 'agent.yaml';

export interface ConfigReading {
  /** The defaults, if there are problems. */
  config: Config;
  problems: Diagnostic[];
  /** A remark about the key at a path, placed on its line. */
  remark(path: PropertyKey[], severity: Severity, code: string, message: string): Diagnostic;
}

/** Reads agent.yaml. It never throws, and touches no disk, so the editor can run it too. */
export function readConfig(content: Uint8Array | string, file = CONFIG_FILE): ConfigReading {
  const { value, errors, rangeAt } = readYaml(content);
  const remark: ConfigReading['remark'] = (path, severity, code, message) => ({
    code,
    severity,
    message,
    file,
    ...rangeAt(path),
  });
  const failed = (problems: Diagnostic[]): ConfigReading => ({ config: configSchema.parse({}), problems, remark });
  if (errors.length > 0)
    return failed(errors.map((error) => ({ code: 'config-yaml', severity: 'error', file, ...error })));

  const result = configSchema.safeParse(value, { error: explain });
  if (result.success) return { config: result.data, problems: [], remark };
  return failed(
    result.error.issues.flatMap((issue) => {
      const paths = issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
      const code = issue.code === 'unrecognized_keys' ? 'config-unknown-key' : 'config-value';
      return paths.map((path) =>
        remark(path, 'error', code, `${path.length > 0 ? toDotPath(path) : file} ${issue.message}.`),
      );
    }),
  );
}

/** What the checks of a skill need to know about its workspace. */
export function contextOf(config: Config): SkillContext {
  return {
    snakeCaseNames: config.toolset.snake_case_names,
    // A server's tools are not known until it is approved and asked.
    toolNames: config.mcp_servers.length > 0 ? undefined : config.additional_tools.map(({ name }) => name),
    stateKeys: Object.keys(config.state),
  };
}

/** Settings that were given in code. Throws if they have a mistake. */
export function checkConfig(value: object): Config {
  const { config, problems } = readConfig(JSON.stringify(value));
  if (problems.length > 0) throw new UserError('invalid', problems.map(({ message }) => message).join(' '));
  return config;
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

/** The end of a sentence that starts with the key's path. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type': {
      if (issue.input === undefined) return 'is missing';
      const needsQuotes = issue.expected === 'string' && typeof issue.input !== 'object';
      return `must be ${KINDS[issue.expected] ?? issue.expected}${needsQuotes ? ': put it in quotes' : ''}`;
    }
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return `is not a known key. The keys here are ${Object.keys((issue.inst as z.ZodObject).shape).join(', ')}`;
    case 'too_small':
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      return `must be at most ${issue.maximum}`;
    default:
      return 'is not valid';
  }
}
