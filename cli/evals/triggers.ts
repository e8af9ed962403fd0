import { estimateRewrite, estimateTriggers } from '@/lib/evals/estimate';
import { planRewrite, planTriggers } from '@/lib/evals/plans';
import { entryNamed, type Rig, skillUnderTest } from '@/lib/evals/rig';
import { requireFile, suiteFilesOf } from '@/lib/evals/suite-files';
import { tallyPrompts } from '@/lib/evals/triggers/report';
import { readTriggerSet, type TriggerQuery } from '@/lib/evals/triggers/trigger-set';
import { startsAlike } from '@/lib/evals/triggers/word-match';
import { UserError } from '@/lib/user-error';
import { readWorkspaceFile } from '@/lib/workspace/folder-tree';
import { readWorkspace } from '@/lib/workspace/workspace';
import { workspaceRoot } from '@/lib/workspace/workspace-root';
import { writeJunit } from '../junit';
import { readNamedFile } from '../named-file';
import { shardOf } from '../shard';
import { printWarning } from '../terminal';
import type { BatchOptions } from './eval-options';
import { withSession } from './eval-session';
import { printRewrite, rewriteJson } from './triggers-improve';
import { junitCases, printComparison, printConfusion, printTriggers, triggersJson } from './triggers-report';

interface TriggersOptions extends BatchOptions {
  skill?: string;
  set?: string;
  improve?: boolean;
}

export async function triggers(folder: string, options: TriggersOptions): Promise<void> {
  const { runs, json } = options;
  await withSession(readWorkspace(workspaceRoot(folder)), options, async (session) => {
    const { rig, models } = session;
    const sets = setsToRun(rig, options);
    const catalogue = [...rig.agent.skills.values()].map(({ frontmatter }) => frontmatter);
    for (const { skill } of sets)
      for (const { name, characters } of startsAlike(skill, catalogue))
        printWarning(
          `The descriptions of ${skill} and ${name} start alike for ${characters} characters. Some agents trim them.`,
        );
    const orders = sets.flatMap(({ skill, queries }) => models.map((model) => ({ skill, model, runs, queries })));
    const listsFirst = rig.agent.options.discovery_mode === 'lazy';
    // One skill and one model give one object; more give a list of them.
    const printJson = (values: object[]): void =>
      console.log(JSON.stringify(options.compare || values.length !== 1 ? values : values[0], null, 2));

    if (options.improve) {
      const plans = orders.map((order) => planRewrite(rig, order, order.queries));
      const batches = await session.run(
        plans,
        plans.map((plan) => estimateRewrite(plan.queries.length, runs, listsFirst)),
      );
      if (batches && json) printJson(batches.map(rewriteJson));
      else for (const batch of batches ?? []) printRewrite(batch);
      return;
    }

    const plans = orders.map((order) => planTriggers(rig, order, order.queries));
    const batches = await session.run(
      plans,
      plans.map(({ queries }) => estimateTriggers(queries.length, runs, listsFirst)),
    );
    if (!batches) return;
    if (json) printJson(batches.map(triggersJson));
    else {
      for (const batch of batches) printTriggers(batch, session.changeOf(batch));
      if (models.length > 1) printComparison(batches);
      else if (batches.length > 1) printConfusion(batches);
    }
    if (options.junit) writeJunit(options.junit, batches.flatMap(junitCases));
    process.exitCode = batches.some((batch) => tallyPrompts(batch).some(({ verdict }) => verdict !== 'passed')) ? 1 : 0;
  });
}

function setsToRun(rig: Rig, { skill, set, shard }: TriggersOptions): { skill: string; queries: TriggerQuery[] }[] {
  const { workspace, agent } = rig;
  const offered = [...agent.skills.keys(), ...(agent.registry?.keys() ?? [])];
  const ownSet = (name: string): string => suiteFilesOf(workspace, entryNamed(workspace, name)).triggerSet;
  if (set && !skill && offered.length !== 1)
    throw new UserError('invalid', 'Say with --skill which skill the prompts are for.');
  const names = skill ? [skill] : offered.filter((name) => set || readWorkspaceFile(workspace.root, ownSet(name)));
  if (names.length === 0)
    throw new UserError(
      'not_found',
      'No skill here has a trigger set. Write evals/eval_set.json in its folder, or give --skill and --set.',
    );

  const all = names.flatMap((name) => {
    skillUnderTest(rig, name);
    const file = set ?? ownSet(name);
    const queries = readTriggerSet(file, set ? readNamedFile(set) : requireFile(workspace, file));
    if (queries.length === 0 && names.length === 1) throw new UserError('invalid', `${file} has no prompts.`);
    return queries.map((query) => ({ name, query }));
  });
  const share = shardOf(all, shard);
  return names.map((name) => ({
    skill: name,
    queries: share.flatMap((each) => (each.name === name ? each.query : [])),
  }));
}
