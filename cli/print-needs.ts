import type { Access } from '@/lib/grants/access';
import { unmetNeeds } from '@/lib/grants/unmet-needs';
import type { Agent } from '@/lib/toolset/agent';
import { describeNeed, type Need, needsIn } from '@/lib/trace/need';
import type { Entry } from '@/lib/trace/notes';
import { shellLine } from '@/lib/trace/shell-line';
import { stepsIn } from '@/lib/trace/steps';
import { paint, printWarning } from './terminal';

function remedyFor({ kind, names }: Need): string {
  return {
    shell: 'Add "environment_tools: true" to agent.yaml.',
    javascript: 'Add "javascript: true" under "toolset" in agent.yaml.',
    python: 'Add --install.',
    node: 'Add --install.',
    program: "Install it with your system's package manager.",
    network: 'Add --allow-network.',
    secret: `Add --env ${names[0]}.`,
    server: `Add --allow-mcp ${shellLine(names)}. It runs outside the sandbox.`,
  }[kind];
}

function lineFor(need: Need): string {
  return `${need.skill ?? 'This workspace'} needs ${describeNeed(need)}, because ${need.because}. ${remedyFor(need)}`;
}

/** After a run: what the skills that it used did not have, and how to give it to them. */
export async function printNeeds(agent: Agent, access: Access, entries: readonly Entry[]): Promise<void> {
  const steps = stepsIn(entries);
  const skills = [...new Set(steps.flatMap(({ skill }) => skill ?? []))];
  if (access.grants.suspended)
    printWarning("This workspace's grants are suspended. Confirm them in the workbench, under Access.");
  for (const need of await unmetNeeds(agent, access, skills, needsIn(steps)))
    console.error(paint('yellow', lineFor(need), process.stderr));
}

/** The packages and programs that a replay's scripts failed for want of, as on a fresh machine in CI. */
export function missingForReplay(entries: readonly Entry[]): string[] {
  const needs = needsIn(stepsIn(entries)).filter(({ kind }) => ['python', 'node', 'program'].includes(kind));
  return [...new Set(needs.map(lineFor))];
}
