import { DEFAULT_GEMINI } from '../../models/catalogue';
import { isObject } from '../../trace/event';
import { withoutTempKeys } from '../../trace/state';
import type { Config } from '../config-schema';

/** Python source that stands as it is among values. */
class Code {
  constructor(readonly text: string) {}
}

const LOAD = `def load(folder):
    """Loads a skill with its files in sorted order, which the file system does not promise."""
    skill = load_skill_from_dir(HERE / folder)
    for kind in ("references", "assets", "scripts"):
        setattr(skill.resources, kind, dict(sorted(getattr(skill.resources, kind).items())))
    return skill`;

const DECLARED_TOOL = `class DeclaredTool(BaseTool):
    """A tool with a JSON Schema. It runs a script, or gives a fixed answer."""

    def __init__(self, name, description, parameters, returns=None, script=None):
        super().__init__(name=name, description=description)
        self.parameters, self.returns, self.script = parameters, returns, script

    def _get_declaration(self):
        return types.FunctionDeclaration(
            name=self.name, description=self.description, parameters_json_schema=self.parameters
        )

    async def run_async(self, *, args, tool_context):
        value = await asyncio.to_thread(self.run_script, args) if self.script else self.answer(args)
        return value if isinstance(value, dict) else {"result": value}

    def answer(self, args):
        if not isinstance(self.returns, str):
            return copy.deepcopy(self.returns)
        texts = {key: value if isinstance(value, str) else as_json(value) for key, value in args.items()}
        return re.sub(r"\\{(\\w+)\\}", lambda found: texts.get(found[1], found[0]), self.returns)

    def run_script(self, args):
        program = sys.executable if self.script.lower().endswith(".py") else "bash"
        done = subprocess.run(
            [program, self.script], cwd=HERE, input=as_json(args), capture_output=True,
            encoding="utf-8", timeout=SCRIPT_TIMEOUT,
        )
        if done.returncode != 0:
            return {"error": done.stderr or f"Exit code {done.returncode}", "error_code": "EXECUTION_ERROR"}
        try:
            return json.loads(done.stdout)
        except ValueError:
            return done.stdout.rstrip()


def as_json(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))`;

const REGISTRY = `class LocalRegistry(SkillRegistry):
    """Skills outside the catalogue. A search finds those that have one of its words."""

    def __init__(self, skills):
        self.by_name = {skill.name: skill for skill in skills}

    async def get_skill(self, *, name):
        return self.by_name[name]

    async def search_skills(self, *, query):
        wanted = set(re.findall(r"\\w+", query.lower()))
        found = []
        for skill in self.by_name.values():
            if wanted.intersection(re.findall(r"\\w+", f"{skill.name} {skill.description}".lower())):
                found.append(skill.frontmatter)
        return found`;

const START_STATE = `def fill_in_state(callback_context):
    """Goes around the event log, which would otherwise differ from the recorded tests."""
    state = callback_context.session.state
    state.update({key: copy.deepcopy(value) for key, value in INITIAL_STATE.items() if key not in state})`;

/** The agent.py that has what agent.yaml says, with only the helpers that it needs. */
export function agentSource(config: Config, skills: string[], registry: string[]): string {
  const { toolset, additional_tools: tools } = config;
  const state = withoutTempKeys(config.state);
  const hasState = Object.keys(state).length > 0;
  const features = { SKILL_LIFECYCLE: !!toolset.lifecycle, SNAKE_CASE_SKILL_NAME: toolset.snake_case_names };
  const body = [
    [
      'HERE = Path(__file__).parent',
      `SCRIPT_TIMEOUT = ${toolset.script_timeout}`,
      ...(hasState ? [`INITIAL_STATE = ${python(state)}`] : []),
      '# These hold for the whole process, where another agent may have set them.',
      ...Object.entries(features).map(([name, on]) => `override_feature_enabled(FeatureName.${name}, ${python(on)})`),
    ].join('\n'),
    LOAD,
    tools.length > 0 && DECLARED_TOOL,
    toolset.registry && REGISTRY,
    hasState && START_STATE,
    `toolset = ${toolsetSource(config, skills, registry).text}`,
    `root_agent = ${
      call('Agent', {
        name: config.name,
        model: DEFAULT_GEMINI,
        instruction: config.instruction,
        tools: new Code('[toolset]'),
        before_agent_callback: hasState ? new Code('fill_in_state') : undefined,
      }).text
    }`,
  ]
    .filter(Boolean)
    .join('\n\n\n');
  return `"""An agent with skills, exported from Skillyard for google-adk 2.17.1."""\n\n${importsFor(body)}\n\n${body}\n`;
}

function toolsetSource({ toolset, additional_tools: tools }: Config, skills: string[], registry: string[]): Code {
  const loaded = (folder: string, names: string[]): Code[] =>
    names.map((name) => new Code(`load(${python(`${folder}/${name}`)})`));
  const mode = (name: string): Code => new Code(`SkillLifecycleMode(${python(name)})`);
  const { executor, lifecycle, skills_folder: folder } = toolset;
  return call('SkillToolset', {
    skills: loaded('skills', skills),
    registry: toolset.registry && call('LocalRegistry', { skills: loaded('registry', registry) }),
    code_executor: executor === 'code' ? new Code('UnsafeLocalCodeExecutor()') : undefined,
    environment:
      executor === 'environment'
        ? call('LocalEnvironment', { working_dir: folder && new Code(`Path(${python(folder)})`) })
        : undefined,
    skills_folder: folder,
    script_timeout: new Code('SCRIPT_TIMEOUT'),
    save_output_artifacts: toolset.save_output_artifacts || undefined,
    tool_name_prefix: toolset.tool_name_prefix || undefined,
    tool_filter: toolset.tool_filter.length > 0 ? toolset.tool_filter : undefined,
    discovery_mode: toolset.discovery_mode === 'eager' ? new Code('SkillDiscoveryMode.EAGER') : undefined,
    lifecycle_config:
      lifecycle &&
      call('SkillLifecycleConfig', {
        ...lifecycle,
        default_mode: mode(lifecycle.default_mode),
        skill_overrides: Object.fromEntries(
          Object.entries(lifecycle.skill_overrides).map(([name, each]) => [name, mode(each)]),
        ),
      }),
    additional_tools:
      tools.length > 0
        ? tools.map((tool) => call('DeclaredTool', { ...tool, script: tool.script && toolScriptPath(tool.script) }))
        : undefined,
  });
}

/** Below tools/, where no script can take the place of agent.py or be taken for a skill's. */
export function toolScriptPath(script: string): string {
  return `tools/${script.replace(/^tools\//, '')}`;
}

const MODULES = ['asyncio', 'copy', 'json', 're', 'subprocess', 'sys'];
const NAMES = {
  pathlib: ['Path'],
  'google.adk.agents': ['Agent'],
  'google.adk.code_executors': ['UnsafeLocalCodeExecutor'],
  'google.adk.environment': ['LocalEnvironment'],
  'google.adk.features': ['FeatureName', 'override_feature_enabled'],
  'google.adk.skills': ['SkillRegistry', 'load_skill_from_dir'],
  'google.adk.tools': ['BaseTool'],
  'google.adk.tools.skill_toolset': [
    'SkillDiscoveryMode',
    'SkillLifecycleConfig',
    'SkillLifecycleMode',
    'SkillToolset',
  ],
  'google.genai': ['types'],
};

function importsFor(body: string): string {
  const isUsed = (name: string): boolean => new RegExp(`\\b${name}[.()]`).test(body);
  return [
    ...MODULES.filter(isUsed).map((name) => `import ${name}`),
    ...Object.entries(NAMES).flatMap(([module, names]) =>
      names.some(isUsed) ? `from ${module} import ${names.filter(isUsed).join(', ')}` : [],
    ),
  ].join('\n');
}

function call(name: string, keywords: Record<string, unknown>): Code {
  const given = Object.entries(keywords).filter(([, value]) => value !== undefined);
  return new Code(
    bracketed(
      `${name}(`,
      given.map(([key, value]) => `${key}=${python(value)}`),
      ')',
    ),
  );
}

/** JSON's strings are Python's too, so no text can become code. */
function python(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (Array.isArray(value)) return bracketed('[', value.map(python), ']');
  if (isObject(value))
    return bracketed(
      '{',
      Object.entries(value).map(([key, item]) => `${python(key)}: ${python(item)}`),
      '}',
    );
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  const json = JSON.stringify(value ?? null);
  return json === 'null' ? 'None' : json;
}

function bracketed(open: string, items: string[], close: string): string {
  const line = open + items.join(', ') + close;
  if (line.length <= 80 && !line.includes('\n')) return line;
  return [open, ...items.map((item) => `    ${item.replaceAll('\n', '\n    ')},`), close].join('\n');
}
