import { availableParallelism } from 'node:os';
import { join, relative } from 'node:path';
import { pMapIterable } from 'p-map';
import { acceptInto } from '@/lib/evals/goldens/accept';
import { type Replay, replay } from '@/lib/evals/goldens/replay';
import { brokenResult, mayFail } from '@/lib/evals/goldens/result';
import { sourceOf } from '@/lib/evals/goldens/source-of';
import type { Stage } from '@/lib/evals/goldens/stage';
import { readTraceBytes, writeTestFile } from '@/lib/evals/goldens/test-file';
import type { Access } from '@/lib/grants/access';
import { findDataFolder } from '@/lib/server/data-folder';
import { formatTrace } from '@/lib/trace/golden';
import type { Recording } from '@/lib/trace/recording';
import { UserError } from '@/lib/user-error';
import { accessOf } from '../access';
import { checkJunitPath, writeJunit } from '../junit';
import type { AgentOptions } from '../options';
import { missingForReplay } from '../print-needs';
import { scriptHostOf } from '../script-host';
import { type Shard, shardOf } from '../shard';
import { paint, printError, showProgress } from '../terminal';
import { closingLine, junitCaseOf, type Reported, reportOf, totalsOf } from './test-report';
import { readSuite, type SuiteTest, stageReader } from './test-suite';

export interface TestOptions extends AgentOptions {
  update?: boolean;
  watch?: boolean;
  shard?: Shard;
  junit?: string;
  json?: boolean;
  live?: boolean;
  ignoreArgs?: boolean;
  jobs?: number;
  workspace?: string;
  makeWorkspace?: string;
}

type Play = (recording: Recording, stage: Stage) => Promise<Replay>;

const LIVE_JOBS = 4;

export async function test(given: string[], options: TestOptions): Promise<void> {
  if (!options.live && (options.ignoreArgs || options.model)) {
    throw new UserError(
      'invalid',
      `${options.model ? '--model' : '--ignore-args'} goes with --live. A replay calls no model.`,
    );
  }
  checkJunitPath(options.junit);
  let paths = given.length > 0 ? given : ['.'];
  if (options.makeWorkspace) {
    (await import('./test-workspace')).makeWorkspace(readSuite(paths, undefined), options.makeWorkspace);
    paths = [options.makeWorkspace];
  }
  const suite = readSuite(paths, options.workspace);
  const roots = [...new Set(suite.flatMap(({ root }) => root ?? []))];
  const host = scriptHostOf(options, [findDataFolder(process.env), ...roots]);
  const accesses = new Map(roots.map((root) => [root, accessOf(host, root, options)]));
  const accessTo = ({ workspace }: Stage): Access | undefined => accesses.get(workspace?.root ?? '');
  const abort = new AbortController();
  const { signal } = abort;
  for (const name of ['SIGINT', 'SIGTERM'])
    process.once(name, () => abort.abort(new UserError('conflict', 'Stopped.')));

  try {
    const play: Play = options.live
      ? await (await import('./test-live')).livePlayer(options, (stage) => accessTo(stage)?.host ?? host, signal)
      : (recording, stage) => replay(recording, stage, { host: accessTo(stage)?.offlineHost ?? host, signal });
    await runSuite(suite, play, options);
    if (options.watch) {
      const again = async (): Promise<void> => runSuite(readSuite(paths, options.workspace), play, options);
      await (await import('./test-watch')).watchTests([...roots, ...paths], options.junit, again, signal);
    }
  } finally {
    await Promise.all([...accesses.values(), host].map((each) => each.close()));
  }
}

async function runSuite(suite: SuiteTest[], play: Play, options: TestOptions): Promise<void> {
  const tests = shardOf(suite, options.shard);
  const stageAt = stageReader();
  const concurrency = options.jobs ?? (options.live ? LIVE_JOBS : availableParallelism() * 2);
  const results: Reported[] = [];

  const run = (each: SuiteTest): Promise<Reported> => runTest(each, stageAt(each.root), play, options);
  for await (const result of pMapIterable(tests, run, { concurrency, backpressure: Number.POSITIVE_INFINITY })) {
    results.push(result);
    showProgress('');
    if (!options.json) console.log(reportOf(result));
    if (results.length < tests.length) showProgress(`${results.length} of ${tests.length} done`);
  }

  if (options.junit) writeJunit(options.junit, results.map(junitCaseOf));
  const onlyPartial = results.length > 0 && results.every(({ status }) => status === 'partial');
  if (onlyPartial) {
    const advice = ' --workspace names their workspace, and --make-workspace makes one.';
    printError(`Every test is partial, so nothing was proved.${tests.some(({ root }) => root) ? '' : advice}`);
  }
  if (options.json) console.log(JSON.stringify({ ...totalsOf(results), tests: results }, null, 2));
  else
    console.log(['', ...adviceOn(results, options).map((line) => paint('dim', line)), closingLine(results)].join('\n'));
  process.exitCode = onlyPartial ? 2 : totalsOf(results).failed > 0 ? 1 : 0;
}

async function runTest(
  test: SuiteTest,
  stage: Stage,
  play: Play,
  { update, live }: Pick<TestOptions, 'update' | 'live'>,
): Promise<Reported> {
  const { name, path: file, recording } = test;
  if (!recording) return { name, file, ...brokenResult(test.problem ?? '') };
  const { result, entries, initialState } = await play(recording, stage);
  const missing = result.status === 'failed' ? missingForReplay(entries) : undefined;
  const mayWrite = update && !mayFail(file) && recording.format !== 'evalset';

  if (mayWrite && live && (result.status === 'passed' || result.status === 'failed')) {
    writeTestFile(file, formatTrace(entries, initialState));
    return { name, file, ...result, status: 'passed', differences: [], accepted: result.differences };
  }
  if (mayWrite && result.status === 'failed') {
    const text = acceptInto(test.text, recording, entries, result.differences);
    writeTestFile(file, text);
    // Played once more: a script that prints something new each time must not count as mended.
    const [updated] = readTraceBytes(Buffer.from(text), file).recordings;
    const after = await runTest({ ...test, text, recording: updated }, stage, play, { update: false });
    return after.status === 'failed' ? after : { ...after, accepted: result.differences };
  }
  const [first] = result.differences;
  const source = first && stage.workspace && sourceOf(first, stage.workspace);
  const path = source && shortPath(join(test.root ?? '', source.path));
  const place = path && (source?.line ? `${path}:${source.line}` : path);
  return { name, file, ...result, source: place, needs: missing };
}

function shortPath(path: string): string {
  return relative('.', path).startsWith('..') ? path : relative('.', path);
}

function adviceOn(results: readonly Reported[], { live, update, shard }: TestOptions): string[] {
  if (results.length === 0) return [`Shard ${shard?.index} of ${shard?.total} has no test.`];
  if (live) return [];
  if (results.some(({ accepted }) => accepted)) {
    return [
      'The recorded replies were given to the old results, and may no longer fit. --live --update records them again.',
    ];
  }
  const canAccept = results.some(({ status, file, needs }) => status === 'failed' && !mayFail(file) && !needs?.length);
  return canAccept && !update ? ['If these changes are meant, --update accepts them.'] : [];
}
