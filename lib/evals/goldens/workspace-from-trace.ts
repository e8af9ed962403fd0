import { stringify } from 'yaml';
import { checkDefinition } from '../../skills/define-skill';
import { isInResourceFolder, safeRelativePath } from '../../skills/paths';
import { isObject, type JsonObject } from '../../trace/event';
import { formatTrace, freeName, testNameOf } from '../../trace/golden';
import { listedSkills } from '../../trace/listing';
import { agentNameOf, type Recording } from '../../trace/recording';
import type { Step } from '../../trace/step';
import { stepsIn } from '../../trace/steps';
import { inferOptions } from './infer-options';
import { markedAsRecorded } from './recorded-mark';
import { TESTS_FOLDER } from './test-file';

interface NamedRecording {
  /** Its test is named after this. */
  title: string;
  recording: Recording;
}

/** What the recordings show of one skill. A file whose content they do not show is undefined. */
interface SeenSkill {
  frontmatter: JsonObject;
  instructions?: string;
  files: Map<string, string | undefined>;
  isFromSearch?: boolean;
}

const REGISTRY = 'registry';
const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,99}$/u;

/** The files of a workspace that has what the recordings show, with the recordings as its tests. */
export function workspaceFrom(traces: readonly NamedRecording[]): Map<string, string | Uint8Array> {
  const recordings = traces.map(({ recording }) => recording);
  const steps = recordings.flatMap(({ entries }) => stepsIn(entries));
  const options = inferOptions(recordings);
  const skills = seenSkills(steps);
  const tools = seenTools(steps, options.tool_name_prefix);
  const files = new Map<string, string | Uint8Array>();

  const folders = [...skills].flatMap(([name, skill]) => {
    const folder = `${skill.isFromSearch ? REGISTRY : 'skills'}/${name}`;
    for (const [path, bytes] of filesOf(skill)) files.set(`${folder}/${path}`, bytes);
    return skill.isFromSearch ? [] : folder;
  });
  for (const { script, name } of tools) {
    files.set(script, markedAsRecorded(script, `${name} gets its arguments as JSON on stdin, and prints its result.`));
  }
  const toolset = {
    ...options,
    ...(folders.length < skills.size && { registry: REGISTRY }),
    ...([...skills.keys()].some((name) => name.includes('_')) && { snake_case_names: true }),
  };
  const isSorted = folders.join() === folders.toSorted().join();
  const config = {
    name: recordings.map(({ entries }) => agentNameOf(entries)).find(Boolean),
    state: recordings.find(({ initialState }) => Object.keys(initialState ?? {}).length > 0)?.initialState,
    skills: isSorted ? undefined : folders,
    toolset: Object.keys(toolset).length > 0 ? toolset : undefined,
    additional_tools: tools.length > 0 ? tools : undefined,
  };
  files.set('agent.yaml', stringify(config, { version: '1.1', aliasDuplicateObjects: false }));
  for (const { title, recording } of traces) {
    const name = freeName(testNameOf(title), (each) => files.has(`${TESTS_FOLDER}/${each}.json`));
    files.set(`${TESTS_FOLDER}/${name}.json`, formatTrace(recording.entries, recording.initialState));
  }
  return files;
}

function seenSkills(steps: readonly Step[]): Map<string, SeenSkill> {
  const skills = new Map<string, SeenSkill>();
  const see = (name: string, fields: JsonObject = {}, isFromSearch = false): SeenSkill => {
    const description = 'The trace does not show what this skill is for.';
    const skill = skills.get(name) ?? { frontmatter: { name, description }, files: new Map(), isFromSearch };
    skill.frontmatter = { ...skill.frontmatter, ...fields, name };
    // The name becomes a folder.
    if (PLAIN_NAME.test(name)) skills.set(name, skill);
    return skill;
  };
  for (const step of steps.filter(({ tool }) => tool === 'list_skills')) {
    for (const [name, description] of listedSkills(step) ?? []) see(name, { description });
  }
  for (const { tool, response } of steps) {
    const found = tool === 'search_skills' && Array.isArray(response?.result) ? response.result.filter(isObject) : [];
    for (const frontmatter of found) see(String(frontmatter.name), frontmatter, true);
  }
  for (const { tool, skill: name, file, response } of steps) {
    // These errors come after the skill was found.
    const wasFound = /^(RESOURCE_NOT|SCRIPT_NOT|UNSUPPORTED|INVALID_RESOURCE)/.test(String(response?.error_code));
    if (name && wasFound) see(name);
    if (!name || (response?.error && response.error_code !== 'UNSUPPORTED_SCRIPT_TYPE')) continue;
    const { frontmatter, instructions, resources, content } = response ?? {};
    const skill = see(name, isObject(frontmatter) ? frontmatter : {});
    if (tool === 'load_skill' && typeof instructions === 'string') skill.instructions = instructions;
    for (const path of [file, resources].flat()) {
      if (typeof path === 'string' && !skill.files.has(path)) skill.files.set(path, undefined);
    }
    if (file && typeof content === 'string') skill.files.set(file, content);
  }
  return skills;
}

function filesOf({ frontmatter, instructions, files }: SeenSkill): Map<string, string | Uint8Array> {
  const fields = Object.entries({ name: null, description: null, ...frontmatter }).filter(
    ([, value]) => value !== null,
  );
  const body = instructions ?? markedAsRecorded('SKILL.md', '');
  const made = new Map<string, string | Uint8Array>(
    checkDefinition({ ...Object.fromEntries(fields), instructions: body }).files,
  );
  for (const [path, content] of files) {
    if (safeRelativePath(path) === path && isInResourceFolder(path))
      made.set(path, content ?? markedAsRecorded(path, ''));
  }
  return made;
}

function seenTools(
  steps: readonly Step[],
  prefix = '',
): { name: string; description: string; parameters: JsonObject; script: string }[] {
  const parameters = new Map<string, JsonObject>();
  for (const { call, tool, response } of steps) {
    if (!call || tool || (response?.error && Object.keys(response).length === 1)) continue;
    const name = prefix && call.name.startsWith(`${prefix}_`) ? call.name.slice(prefix.length + 1) : call.name;
    const types = Object.entries(call.args).map(([key, value]) => [key, schemaOf(value)]);
    if (/^[A-Za-z_][\w.-]{0,63}$/.test(name))
      parameters.set(name, { ...parameters.get(name), ...Object.fromEntries(types) });
  }
  return [...parameters].map(([name, properties]) => ({
    name,
    description: '',
    parameters: { type: 'object', properties },
    script: `tools/${name}.py`,
  }));
}

function schemaOf(value: unknown): JsonObject {
  if (Array.isArray(value)) return { type: 'array', items: schemaOf(value[0]) };
  return { type: value === null || value === undefined ? 'string' : typeof value };
}
