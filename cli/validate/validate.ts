import { setFlagsFromString } from 'node:v8';
import { type Validation, validatePath } from '@/lib/workspace/validate';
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
  process.exitCode = all.problems.length === 0 && all.skills.every(({ report }) => report.spec && report.adk) ? 0 : 1;
}

function asJson({ skills, problems }: Validation): string {
  const listed = skills.map(({ path, report, fixed }) => ({ path, ...report, ...(fixed.length > 0 && { fixed }) }));
  // JSON escapes the first 32 control characters, but terminals obey these too.
  return JSON.stringify({ skills: listed, problems }).replace(
    /[\x7f-\x9f]/g,
    (character) => `\\u00${character.charCodeAt(0).toString(16)}`,
  );
}
