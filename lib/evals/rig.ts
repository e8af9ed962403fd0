import { PROVIDER_FACTS, SIMULATOR } from '../models/catalogue';
import { type CredentialSource, parseModelId } from '../models/open-model';
import type { Skill } from '../skills/skill';
import { type Agent, findSkill } from '../toolset/agent';
import type { ScriptHost } from '../toolset/tool';
import type { JsonObject } from '../trace/event';
import { UserError } from '../user-error';
import type { WorkspaceSkill } from '../workspace/line-up';
import type { Workspace } from '../workspace/workspace';
import type { ModelName } from './batch';

/** What a batch runs on. It is taken once, so that an edit made meanwhile cannot mix two versions in one result. */
export interface Rig {
  workspace: Workspace;
  agent: Agent;
  state: JsonObject;
  host: ScriptHost;
  maxModelCalls: number;
  credentials: CredentialSource;
}

/** Its entry in the workspace, whether or not it is switched on. */
export function entryNamed({ skills }: Workspace, name: string): WorkspaceSkill {
  const named = skills.filter(({ report }) => report.name === name);
  const entry = named.find(({ standing }) => standing === 'offered') ?? named[0];
  if (entry) return entry;
  const names = skills.flatMap(({ report }) => report.name ?? []);
  const known = names.length > 0 ? `There is: ${names.slice(0, 20).join(', ')}.` : 'The folder has none.';
  throw new UserError('not_found', `There is no skill named "${name}". ${known}`);
}

/** A skill that the model is not offered could only ever score nothing, so this says why in place of a 0%. */
export function skillUnderTest({ workspace, agent }: Pick<Rig, 'workspace' | 'agent'>, name: string): Skill {
  const skill = findSkill(agent, name);
  if (skill) return skill;
  const { standing, report } = entryNamed(workspace, name);
  const fault = report.diagnostics.find(({ severity }) => severity === 'error')?.message;
  const why =
    standing === 'broken'
      ? `it cannot be read. ${fault ?? ''}`
      : standing === 'unlisted'
        ? 'it is not in the `skills` list of agent.yaml.'
        : 'it is switched off. Switch it on in the Skills tab.';
  throw new UserError('invalid', `The model is not offered ${name}, because ${why}`);
}

/** The agent with another version of one skill in its place in the catalogue, or with none. */
export function withSkill(agent: Agent, name: string, skill: Skill | undefined): Agent {
  const swap = (skills: ReadonlyMap<string, Skill>): Map<string, Skill> =>
    new Map([...skills].flatMap(([key, each]) => (key !== name ? [[key, each]] : skill ? [[key, skill]] : [])));
  return { ...agent, skills: swap(agent.skills), registry: agent.registry && swap(agent.registry) };
}

export function nameModel(id: string, credentials: CredentialSource): ModelName {
  const { provider } = parseModelId(id);
  if (provider === SIMULATOR) return { id };
  const hostOf = (address = ''): string => (URL.canParse(address) ? new URL(address).host : '');
  const host = hostOf(credentials(provider).baseUrl);
  return host && host !== hostOf(PROVIDER_FACTS[provider].defaultAddress) ? { id, host } : { id };
}
