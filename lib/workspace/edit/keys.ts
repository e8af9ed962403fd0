import { LIFECYCLE_MODES } from '../../toolset/agent';
import { SKILL_TOOLS } from '../../trace/tool-names';

/** A key of agent.yaml or of frontmatter. Hover, completion and the settings form are all made from these. */
export interface Key {
  key: string;
  label: string;
  help: string;
  /**
   * `prose`: text of several lines. `names`: a list of short texts. `mapping` and `value`: free YAML. `group`: holds
   * `keys`. `switched`: a group that turns something on by being there. `items`: a list of groups.
   */
  kind:
    | 'text'
    | 'prose'
    | 'number'
    | 'boolean'
    | 'choice'
    | 'names'
    | 'mapping'
    | 'value'
    | 'group'
    | 'switched'
    | 'items'
    | 'skills';
  choices?: readonly string[];
  /** The names from the workspace that completion offers as values. */
  offers?: 'tools' | 'folders' | 'ownFolder';
  keys?: readonly Key[];
  /** What is in a new item of `items`. */
  newItem?: Record<string, unknown>;
}

function key(key: string, label: string, kind: Key['kind'], help: string, more?: Partial<Key>): Key {
  return { key, label, kind, help, ...more };
}

export const FRONTMATTER_KEYS: readonly Key[] = [
  key(
    'name',
    'Name',
    'text',
    "Required. 1 to 64 lower-case letters, digits and single inner hyphens, the same as the skill's folder.",
    { offers: 'ownFolder' },
  ),
  key(
    'description',
    'Description',
    'text',
    'Required, 1 to 1,024 characters. Say what the skill does and when to use it: the model chooses by this alone.',
  ),
  key('license', 'License', 'text', 'The name of a license, or of a license file in the skill.'),
  key(
    'compatibility',
    'Compatibility',
    'text',
    'What the skill needs from its surroundings, such as programs or the network, in 1 to 500 characters.',
  ),
  key(
    'allowed-tools',
    'Allowed tools',
    'text',
    'Tools that the skill may use without asking, separated by spaces. ADK does not enforce it: it only shows it to the model.',
  ),
  key(
    'metadata',
    'Metadata',
    'group',
    'Any keys and values of your own. ADK reads two: adk_additional_tools and adk_inject_state.',
    {
      keys: [
        key(
          'adk_additional_tools',
          'Additional tools',
          'names',
          'Tools from additional_tools in agent.yaml that the model is offered once it has loaded this skill.',
          { offers: 'tools' },
        ),
        key(
          'adk_inject_state',
          'Inject state',
          'boolean',
          "Fills {key} in the body from the session's state when the skill is loaded. {key?} may be missing.",
        ),
      ],
    },
  ),
];

const INLINE_SKILL_KEYS: readonly Key[] = [
  ...FRONTMATTER_KEYS,
  key('instructions', 'Instructions', 'prose', 'The body of the skill, which the model gets from load_skill.'),
  key('references', 'References', 'mapping', 'Texts that the model can read, by their path below references/.'),
  key('assets', 'Assets', 'mapping', 'Templates and data, by their path below assets/.'),
  key('scripts', 'Scripts', 'mapping', 'Python or shell scripts, by their path below scripts/.'),
];

const LIFECYCLE_KEYS: readonly Key[] = [
  key(
    'default_mode',
    'Default mode',
    'choice',
    'persistent: active until it is unloaded. bounded: may be unloaded to make room. ephemeral: lasts one turn.',
    { choices: LIFECYCLE_MODES },
  ),
  key('max_active_skills', 'Most active skills', 'number', 'How many bounded skills can be active at once.'),
  key(
    'skill_overrides',
    'Mode by skill',
    'mapping',
    'Another mode for some skills, written as skill-name: ephemeral.',
    { choices: LIFECYCLE_MODES },
  ),
  key(
    'revalidate_skills',
    'Revalidate skills',
    'boolean',
    'Notices when an active skill has changed since the model loaded it.',
  ),
];

const TOOLSET_KEYS: readonly Key[] = [
  key(
    'executor',
    'Executor',
    'choice',
    'How scripts run. code: each in a fresh folder. environment: as a command, in a folder that lasts. none: not at all.',
    { choices: ['code', 'environment', 'none'] },
  ),
  key(
    'skills_folder',
    'Skills folder',
    'text',
    'An absolute path inside the sandbox, under which the environment executor keeps each skill.',
  ),
  key('script_timeout', 'Script timeout', 'number', 'The seconds after which a script is stopped.'),
  key(
    'save_output_artifacts',
    'Save output files',
    'boolean',
    'Keeps the files that scripts write, as artifacts of the chat. Not with the environment executor.',
  ),
  key(
    'discovery_mode',
    'Discovery',
    'choice',
    'lazy: the model calls list_skills. eager: the catalogue is in the system instruction.',
    { choices: ['lazy', 'eager'] },
  ),
  key('tool_name_prefix', 'Tool name prefix', 'text', 'Goes before the name of every tool, with an underscore.'),
  key(
    'tool_filter',
    'Tool filter',
    'names',
    'The only tools to offer, without the prefix. With none, all are offered.',
    {
      offers: 'tools',
      choices: SKILL_TOOLS,
    },
  ),
  key(
    'registry',
    'Registry',
    'text',
    'A folder of skills that stay out of the catalogue. The model finds them with search_skills.',
  ),
  key('snake_case_names', 'Allow snake_case names', 'boolean', 'Also accepts skill names such as tide_planner.'),
  key('javascript', 'Run JavaScript', 'boolean', 'Also runs JavaScript and TypeScript scripts, which ADK does not.'),
  key(
    'lifecycle',
    'Lifecycle',
    'switched',
    'Lets skills be unloaded, and offers unload_skill. It is on if the key is there, even with nothing in it.',
    { keys: LIFECYCLE_KEYS },
  ),
];

const TOOL_KEYS: readonly Key[] = [
  key('name', 'Tool name', 'text', 'What the model calls, and what a skill lists in adk_additional_tools.'),
  key('description', 'Description', 'text', 'Tells the model what the tool does.'),
  key('parameters', 'Parameters', 'mapping', 'A JSON Schema of the arguments.'),
  key('returns', 'Returns', 'value', 'A fixed answer. In text, {name} becomes the argument of that name.'),
  key(
    'script',
    'Script',
    'text',
    'In place of a fixed answer: a Python, bash or JavaScript file in the workspace. It gets the arguments as JSON on stdin, and prints the result.',
  ),
];

const SERVER_KEYS: readonly Key[] = [
  key('name', 'Server name', 'text', 'What Skillyard calls it in its messages.'),
  key('command', 'Command', 'text', 'The program that is the server. It starts in the workspace, outside the sandbox.'),
  key('args', 'Arguments', 'names', "The command's arguments."),
  key('env', 'Variables', 'mapping', `Variables for the command. \${NAME} becomes the granted secret of that name.`),
  key('url', 'Address', 'text', 'In place of a command: the address of a server that speaks streamable HTTP.'),
  key('headers', 'Headers', 'mapping', `Headers for the address. \${NAME} becomes the granted secret of that name.`),
];

/** A key that is added to the schema needs a line here, and nothing else. */
export const CONFIG_KEYS: readonly Key[] = [
  key(
    'name',
    'Agent name',
    'text',
    'The author of its events, and the end of its state keys. Letters, digits and underscores.',
  ),
  key(
    'instruction',
    'Instruction',
    'prose',
    "The agent's own part of the system instruction. {key} is filled from the state.",
  ),
  key('state', 'State', 'mapping', 'The keys and values that each new chat starts with.'),
  key('suggested_prompts', 'Suggested prompts', 'names', 'The workbench offers these in an empty chat.'),
  key(
    'environment_tools',
    'Environment tools',
    'boolean',
    "Also offers Execute, ReadFile, EditFile and WriteFile, which work in the chat's own folder in the sandbox.",
  ),
  key(
    'skills',
    'Skills',
    'skills',
    'The catalogue, in order: folders, and skills written in place. Without it, every skill in the workspace is offered.',
    { keys: INLINE_SKILL_KEYS, offers: 'folders' },
  ),
  key('toolset', 'Toolset', 'group', "The options of ADK's SkillToolset.", { keys: TOOLSET_KEYS }),
  key(
    'additional_tools',
    'Additional tools',
    'items',
    'Tools that stay hidden until the model loads a skill that lists them in adk_additional_tools.',
    { keys: TOOL_KEYS, newItem: { name: 'new_tool' } },
  ),
  key(
    'mcp_servers',
    'MCP servers',
    'items',
    'Their tools join the additional tools. None is started or contacted until you approve it under Access.',
    { keys: SERVER_KEYS, newItem: { name: 'new_server' } },
  ),
];
