import { needsOf } from '../dependencies/skill-needs';
import { isEcosystem, missingFrom, nameIn } from '../dependencies/specs';
import { approvalOf, secretsNamedBy } from '../mcp/server';
import { type Agent, findSkill } from '../toolset/agent';
import type { Need } from '../trace/need';
import type { Access } from './access';

/** What these skills, the workspace's servers and the runs behind `shown` need and do not have. Each comes once. */
export async function unmetNeeds(
  agent: Agent,
  access: Access,
  skills: readonly string[],
  shown: readonly Need[] = [],
): Promise<Need[]> {
  const declared = skills
    .flatMap((name) => findSkill(agent, name) ?? [])
    .flatMap(needsOf)
    // With a shell, the model can start node itself.
    .filter(({ kind }) => kind !== 'javascript' || !agent.environmentTools);
  const ofServers = (agent.mcpServers ?? []).flatMap((server): Need[] => [
    { kind: 'server', names: [approvalOf(server)], because: `agent.yaml lists ${server.name}` },
    ...secretsNamedBy(server).map(
      (name): Need => ({ kind: 'secret', names: [name], because: `the MCP server ${server.name} uses it` }),
    ),
  ]);
  const { network, secrets, servers } = access.grants.all();
  const has: Partial<Record<Need['kind'], boolean>> = {
    shell: agent.environmentTools,
    javascript: agent.options.javascript,
    network,
  };
  const seen = new Set([
    ...Object.keys(secrets).map((name) => `secret ${name}`),
    ...servers.map((name) => `server ${name}`),
  ]);
  const isNew = (key: string): boolean => seen.size < seen.add(key).size;

  const unmet: Need[] = [];
  for (const need of [...declared, ...ofServers, ...shown]) {
    const { kind } = need;
    if (isEcosystem(kind)) {
      const installed = access.packages.installed(kind, await access.host.sandbox());
      // A skill's own list has versions, and so speaks for a failed import of the same package.
      const names = missingFrom(kind, installed, need.names).filter((spec) =>
        isNew(`${kind} ${need.skill} ${nameIn(kind, spec)}`),
      );
      if (names.length > 0) unmet.push({ ...need, names });
    } else if (!has[kind] && isNew(`${kind} ${need.names[0]}`)) unmet.push(need);
  }
  return unmet;
}
