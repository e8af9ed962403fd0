import * as z from 'zod';
import { safeRelativePath } from '../skills/paths';
import { LIFECYCLE_MODES } from '../toolset/agent';
import { languageOf } from '../toolset/scripts/languages';
import { isObject, type JsonObject } from '../trace/event';

const MAX_TIMEOUT_SECONDS = 86_400;

/** A mapping in which a key without a value counts as left out, except those named. */
function block<Shape extends z.ZodRawShape>(
  shape: Shape,
  keptWhenEmpty: string[] = [],
): z.ZodPreprocess<z.ZodObject<Shape, z.core.$strict>> {
  const withoutEmptyKeys = (value: unknown): unknown => {
    if (!isObject(value)) return value ?? {};
    return Object.fromEntries(
      Object.entries(value).filter(([key, item]) => item !== null || keptWhenEmpty.includes(key)),
    );
  };
  return z.preprocess(withoutEmptyKeys, z.strictObject(shape));
}

const mapping = z.custom<JsonObject>(isObject, 'must be a mapping of keys to values');

const innerPath = z.string().transform((path, context) => {
  const safe = /^\.\/?$/.test(path) ? '.' : safeRelativePath(path);
  if (!safe) context.addIssue({ code: 'custom', message: 'must be a relative path that stays inside the workspace' });
  return safe || z.NEVER;
});

const toolName = z
  .string()
  .regex(
    /^[A-Za-z_][\w.-]{0,63}$/,
    'must be up to 64 letters, digits, underscores, dots or hyphens, and start with a letter',
  );

const lifecycle = block({
  default_mode: z.enum(LIFECYCLE_MODES).default('persistent'),
  max_active_skills: z.int().min(1).default(5),
  skill_overrides: z.record(z.string(), z.enum(LIFECYCLE_MODES)).default({}),
  revalidate_skills: z.boolean().default(false),
});

const toolset = block(
  {
    executor: z.enum(['code', 'environment', 'none']).default('code'),
    skills_folder: z
      .string()
      .regex(/^(\/(?!\.\.?(\/|$))[^/\0]+)+\/?$/, 'must be an absolute path, such as /work/skills')
      .optional(),
    script_timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(300),
    save_output_artifacts: z.boolean().default(false),
    tool_name_prefix: toolName.or(z.literal('')).optional(),
    tool_filter: z.array(z.string()).default([]),
    discovery_mode: z.enum(['lazy', 'eager']).default('lazy'),
    registry: innerPath.optional(),
    snake_case_names: z.boolean().default(false),
    javascript: z.boolean().default(false),
    lifecycle: lifecycle.optional(),
  },
  ['lifecycle'],
)
  .refine(({ executor, skills_folder }) => executor === 'environment' || skills_folder === undefined, {
    path: ['skills_folder'],
    message: 'works only with "executor: environment"',
  })
  .refine(({ executor, save_output_artifacts }) => executor !== 'environment' || !save_output_artifacts, {
    path: ['save_output_artifacts'],
    message: 'does not work with "executor: environment", whose files stay in the skill\'s folder',
  });

const additionalTool = block(
  {
    name: toolName,
    description: z.string().default(''),
    parameters: mapping.default({ type: 'object', properties: {} }),
    returns: z.unknown().optional(),
    script: innerPath.refine(languageOf, 'must be a Python, bash, JavaScript or TypeScript file').optional(),
  },
  ['returns'],
).refine(({ returns, script }) => returns === undefined || script === undefined, {
  path: ['script'],
  message: 'takes the place of "returns": give one or the other',
});

const texts = (key: RegExp, problem: string): z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodString>> =>
  z
    .record(z.string(), z.string())
    .refine((values) => Object.keys(values).every((name) => key.test(name)), problem)
    .optional();

const mcpServer = block({
  name: toolName,
  command: z.string().regex(/\S/, 'must name a program').optional(),
  args: z.array(z.string()).optional(),
  env: texts(/^[A-Za-z_]\w*$/, 'must have names of letters, digits and underscores'),
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).optional(),
  headers: texts(/^[\w-]+$/, 'must have names of letters, digits and hyphens'),
})
  .refine(({ command, url }) => !command !== !url, 'must have either a command or a url')
  .refine(
    ({ command, args, env, headers }) => (command ? !headers : !args && !env),
    'takes args and env only with a command, and headers only with a url',
  );

export const configSchema = block({
  name: z
    .string()
    .regex(
      /^(?!user$)[\p{XID_Start}_]\p{XID_Continue}*$/u,
      'must be letters, digits and underscores, start with a letter, and not be "user"',
    )
    .default('skills_agent'),
  instruction: z.string().default(''),
  state: mapping.default({}),
  /** An inline skill is judged as a skill, so that a broken one does not stop the others. */
  skills: z
    .array(z.union([innerPath, mapping], "must be a skill's folder inside the workspace, or a skill written inline"))
    .optional(),
  toolset: toolset.prefault({}),
  environment_tools: z.boolean().default(false),
  additional_tools: z
    .array(additionalTool)
    .superRefine((tools, context) => {
      const seen = new Set<string>();
      for (const [index, { name }] of tools.entries()) {
        if (seen.has(name))
          context.addIssue({ code: 'custom', path: [index, 'name'], message: 'is the name of an earlier tool' });
        seen.add(name);
      }
    })
    .default([]),
  mcp_servers: z.array(mcpServer).default([]),
  suggested_prompts: z.array(z.string()).optional(),
});

/** agent.yaml, with its defaults filled in. */
export type Config = z.output<typeof configSchema>;
