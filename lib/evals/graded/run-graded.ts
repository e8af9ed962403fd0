import { attachedPart } from '../../agent/attachment';
import { loadedSkills } from '../../agent/history';
import type { Prompt } from '../../agent/prompt';
import { SIMULATOR } from '../../models/catalogue';
import type { Skill } from '../../skills/skill';
import { type Agent, findSkill } from '../../toolset/agent';
import { languagesOf } from '../../toolset/scripts/languages';
import { messageOf } from '../../user-error';
import type { GradedPlan, GradedResult } from '../batch';
import { type Played, play } from '../play';
import { withSkill } from '../rig';
import type { Runner } from '../runner';
import { applyCheck } from './apply-check';
import { describeCheck, type GradedCase, type Verdict } from './case';
import { inputFilesOf } from './input-files';
import { judge, notJudged } from './judge';
import { observe } from './observed';

const ANSWER_KEPT = 20_000;
const NO_JUDGE = 'It takes a language model to judge this, and the simulator is none.';

/** Plays each case with the skill (arm 0), and with `earlier` or no skill in its place (arm 1). */
export async function runGraded(runner: Runner<GradedPlan>, earlier: Skill | undefined): Promise<void> {
  const { batch, rig } = runner;
  const { plan, results } = batch;
  const baseline = withSkill(rig.agent, plan.skill, earlier);
  // Or the first runs with a script would be timed with the sandbox's start.
  const languages = languagesOf(rig.agent);
  if (languages.size > 0) (await rig.host.sandbox()).warm(languages);
  await runner.forEachRun([0, 1], plan.cases.length, async ({ slot, arm, item }) => {
    const graded = plan.cases[item];
    if (!graded) return;
    if (!results[slot]) {
      const agent = arm === 0 ? rig.agent : baseline;
      const played = await play(runner, {
        agent,
        disabledSkills: findSkill(agent, plan.skill) ? undefined : [plan.skill],
        state: graded.state,
        prompts: () => promptsOf(runner, graded, agent),
      });
      runner.save(slot, checked(played, graded, plan), played.trace);
    }
    const result = results[slot];
    if (result?.judging) runner.save(slot, await judged(runner, slot, result, graded));
  });
}

function promptsOf({ batch: { plan }, rig }: Runner<GradedPlan>, graded: GradedCase, agent: Agent): Prompt[] {
  const attached = inputFilesOf(rig.workspace, plan.skill, graded).map(({ name, bytes }) => attachedPart(name, bytes));
  const forcedSkill = plan.forceLoad && findSkill(agent, plan.skill) ? plan.skill : undefined;
  return graded.turns.map((parts, turn) => (turn === 0 ? { parts: [...parts, ...attached], forcedSkill } : { parts }));
}

function checked(
  { trace, error, ...cost }: Played,
  { checks, expectations }: GradedCase,
  plan: GradedPlan,
): GradedResult {
  const run = observe(trace);
  const failure = error && `The run ended in an error. ${error}`;
  const excuse = failure ?? (plan.judge.id === SIMULATOR ? NO_JUDGE : undefined);
  // A run that broke off would pass every check of what must not happen.
  const byRule = checks.map(
    (check): Verdict =>
      failure ? { ...notJudged(describeCheck(check), failure), by: 'rule' } : applyCheck(check, run),
  );
  return {
    verdicts: [...byRule, ...expectations.map((text) => notJudged(text, excuse ?? 'The judge has not answered yet.'))],
    answer: run.answer.length > ANSWER_KEPT ? `${run.answer.slice(0, ANSWER_KEPT)}…` : run.answer,
    files: run.files.map(({ path }) => path),
    skillLoaded: loadedSkills(trace.entries).has(plan.skill),
    ...cost,
    toolCalls: run.calls.length,
    toolErrors: run.calls.filter(({ outcome }) => outcome === 'error').length,
    error,
    judging: expectations.length > 0 && !excuse ? 'pending' : undefined,
  };
}

async function judged(
  runner: Runner<GradedPlan>,
  slot: string,
  result: GradedResult,
  graded: GradedCase,
): Promise<GradedResult> {
  const { signal, onProgress } = runner;
  const byRule = result.verdicts.filter(({ by }) => by === 'rule');
  try {
    const model = await runner.model(runner.batch.plan.judge.id);
    const inputs = inputFilesOf(runner.rig.workspace, runner.batch.plan.skill, graded);
    const verdicts = await judge(model, graded, inputs, runner.trace(slot), { signal, onProgress });
    return { ...result, verdicts: [...byRule, ...verdicts], judging: undefined };
  } catch (error) {
    signal.throwIfAborted();
    const open = graded.expectations.map((text) => notJudged(text, `The judge failed. ${messageOf(error)}`));
    return { ...result, verdicts: [...byRule, ...open], judging: 'failed' };
  }
}
