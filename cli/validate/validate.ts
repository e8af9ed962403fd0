import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { readWorkspaceFile } from '@/lib/workspace/folder-tree';
import { type Validation, validatePath } from '@/lib/workspace/validate';
import { printWarning } from '../terminal';
import { annotations } from './validate-annotations';
import { reportForPeople } from './validate-report';

export interface ValidateFlags {
  json?: boolean;
  fix?: boolean;
  quiet?: boolean;
}

export async function validate(paths: string[], flags: ValidateFlags): Promise<void> {
  // No function here runs long enough to repay V8's optimising compiler, which took a quarter of the CPU time.
  setFlagsFromString('--no-opt');
  const results: Validation[] = [];
  for (const path of new Set(paths)) results.push(await validatePath(path, { fix: flags.fix, withText: !flags.json }));
  const all = {
    skills: results.flatMap(({ skills }) => skills),
    problems: results.flatMap(({ problems }) => problems),
  };

  if (flags.json) process.stdout.write(`${asJson(all)}\n`);
  else {
    const onGitHub = process.env.GITHUB_ACTIONS === 'true';
    const report = reportForPeople(all, { quiet: flags.quiet === true });
    process.stdout.write(onGitHub ? annotations(all, report) : report);
  }
  for (const path of new Set(paths)) await warnOfSettings(path);
  process.exitCode = all.problems.length === 0 && all.skills.every(({ report }) => report.spec && report.adk) ? 0 : 1;
}

/** The verdicts are about skills alone, but no turn starts while agent.yaml has a mistake. */
async function warnOfSettings(folder: string): Promise<void> {
  const file = join(folder, 'agent.yaml');
  if (!existsSync(file)) return;
  const { readConfig } = await import('@/lib/workspace/read-config');
  const content = readWorkspaceFile(realpathSync.native(folder), 'agent.yaml');
  for (const { line, message } of content ? readConfig(content).problems : [])
    printWarning(`${file}, line ${line}: ${message} No turn starts until this is mended.`);
}

function asJson({ skills, problems }: Validation): string {
  const listed = skills.map(({ path, report, fixed }) => ({ path, ...report, ...(fixed.length > 0 && { fixed }) }));
  // JSON escapes the first 32 control characters, but terminals obey these too.
  return JSON.stringify({ skills: listed, problems }).replace(
    /[\x7f-\x9f]/g,
    (character) => `\\u00${character.charCodeAt(0).toString(16)}`,
  );
}
