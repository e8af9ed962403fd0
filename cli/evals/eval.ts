import { existsSync } from 'node:fs';
import path from 'node:path';
import { estimateGraded } from '@/lib/evals/estimate';
import type { GradedSuite } from '@/lib/evals/graded/case';
import { CRITERIA_FILE, readSuite, readWorkspaceSuite } from '@/lib/evals/graded/read-suite';
import { runsOf } from '@/lib/evals/graded/report';
import { benchmarkOf } from '@/lib/evals/graded/result-files';
import { planGraded } from '@/lib/evals/plans';
import { entryNamed } from '@/lib/evals/rig';
import { suiteFilesOf } from '@/lib/evals/suite-files';
import { SIMULATOR } from '@/lib/models/catalogue';
import { UserError } from '@/lib/user-error';
import type { Workspace } from '@/lib/workspace/workspace';
import { writeJunit } from '../junit';
import { readNamedFile } from '../named-file';
import { shardOf } from '../shard';
import { note, printWarning } from '../terminal';
import type { BatchOptions } from './eval-options';
import { checkOutFolder, writeResults } from './eval-out';
import { junitCases, printComparison, printGraded } from './eval-report';
import { withSession } from './eval-session';
import { baselineVersion, findSkillToTest } from './eval-target';

interface EvalOptions extends BatchOptions {
  out?: string;
  set?: string;
  against?: string;
  judge?: string;
  forceLoad?: boolean;
  workspace?: string;
  skill?: string;
}

export async function evaluate(folder: string, options: EvalOptions): Promise<void> {
  const { workspace, skill } = findSkillToTest(folder, options);
  const whole = suiteOf(workspace, skill, options.set);
  for (const warning of whole.warnings) printWarning(warning);
  if (whole.cases.length === 0) throw new UserError('invalid', `${whole.file} has no cases.`);
  const suite = { ...whole, cases: shardOf(whole.cases, options.shard) };

  await withSession(workspace, options, async (session) => {
    const { rig, lab, models } = session;
    const { runs, forceLoad, out } = options;
    const against = options.against && baselineVersion(options.against, skill, session);
    // Models can only be compared under one judge, and the simulator cannot be it.
    const judge = options.judge ?? models.find((model) => model !== SIMULATOR) ?? SIMULATOR;
    const plans = models.map((model) => planGraded(rig, { skill, model, runs, judge, against, forceLoad }, suite));
    const outOf = (model: string): string =>
      path.join(out ?? '', models.length > 1 ? model.replace(/[^\w.-]/g, '_') : '');
    if (out) for (const plan of plans) checkOutFolder(outOf(plan.model.id), plan);

    const estimate = estimateGraded(suite.cases, {
      runs,
      judge,
      against,
      listsFirst: rig.agent.options.discovery_mode === 'lazy',
    });
    const batches = await session.run(
      plans,
      plans.map(() => estimate),
    );
    if (!batches) return;
    if (options.json)
      console.log(JSON.stringify(options.compare ? batches.map(benchmarkOf) : batches.map(benchmarkOf)[0], null, 2));
    else {
      for (const batch of batches) printGraded(batch, session.changeOf(batch));
      if (batches.length > 1) printComparison(batches);
    }
    if (out) {
      for (const batch of batches) writeResults(outOf(batch.plan.model.id), batch, lab);
      note(`The results are in ${out}.`);
    }
    if (options.junit) writeJunit(options.junit, batches.flatMap(junitCases));
    const hasFindings = batches.some(
      (batch) =>
        Object.values(batch.results).some(({ error }) => error) ||
        runsOf(batch, 0).some(({ result }) => result.verdicts.some(({ passed }) => !passed)),
    );
    process.exitCode = hasFindings ? 1 : 0;
  });
}

function suiteOf(workspace: Workspace, skill: string, named: string | undefined): GradedSuite {
  if (named) {
    const criteria = path.join(path.dirname(named), CRITERIA_FILE);
    const suite = readSuite(named, readNamedFile(named), existsSync(criteria) ? readNamedFile(criteria) : undefined);
    return { ...suite, file: path.relative(workspace.root, named).split(path.sep).join('/') };
  }
  const { evalsJson, evalsets } = suiteFilesOf(workspace, entryNamed(workspace, skill));
  if (existsSync(path.join(workspace.root, evalsJson))) return readWorkspaceSuite(workspace, evalsJson);
  const [only, ...others] = evalsets;
  if (only && others.length === 0) return readWorkspaceSuite(workspace, only);
  const advice = only ? `Pick one with --set: ${evalsets.join(', ')}.` : 'Write one, or name a file with --set.';
  throw new UserError('not_found', `${skill} has no evals/evals.json. ${advice}`);
}
