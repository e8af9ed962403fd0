import { isObject, type JsonObject } from '../../trace/event';

export interface LoadedSkill {
  name: string;
  description: string;
  body: string;
  resources: string[];
  /** The additional tools that it unlocks, without a prefix. */
  tools: string[];
  injectsState: boolean;
}

/** The skill in a `load_skill` result; undefined for an error, or a result that has since been unloaded. */
export function loadedSkill({ skill_name, instructions, frontmatter, resources }: JsonObject): LoadedSkill | undefined {
  if (typeof instructions !== 'string') return undefined;
  const { description, metadata } = objectOrEmpty(frontmatter);
  const { adk_additional_tools, adk_inject_state } = objectOrEmpty(metadata);
  return {
    name: String(skill_name),
    description: String(description ?? '').trim(),
    body: instructions.replace(/\r\n?/g, '\n'),
    resources: texts(resources),
    tools: texts(adk_additional_tools),
    injectsState: adk_inject_state === true,
  };
}

function objectOrEmpty(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}
