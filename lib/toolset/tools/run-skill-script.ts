import { scriptsOf } from '../agent';
import { missingFile, requireSkill, requireText, SKILL_NAME_PARAMETER } from '../lookup';
import { argvOf } from '../scripts/argv';
import { runInFreshFolder } from '../scripts/code-executor';
import { runInLastingFolder } from '../scripts/environment-executor';
import { languageOf } from '../scripts/languages';
import { skillVersion } from '../skill-version';
import { type Tool, ToolError, warn } from '../tool';

const TEXT_LIST = { type: 'array', items: { type: 'string' } };

export const runSkillScript: Tool = {
  declaration: {
    name: 'run_skill_script',
    description: "Runs a Python or bash script from a skill's scripts/ folder, and gives what it printed.",
    parameters: {
      type: 'object',
      properties: {
        skill_name: SKILL_NAME_PARAMETER,
        file_path: { type: 'string', description: 'The path of the script, such as scripts/report.py.' },
        args: {
          anyOf: [{ type: 'object' }, TEXT_LIST],
          description:
            'An object becomes long options: {"city": "Oslo"} is --city Oslo. A list is the whole command line after the script, and goes with neither short_options nor positional_args.',
        },
        short_options: { type: 'object', description: 'Options with one dash: {"n": "3"} is -n 3.' },
        positional_args: { ...TEXT_LIST, description: 'Arguments that come after the options and a "--".' },
      },
      required: ['skill_name', 'file_path'],
    },
  },
  async run(args, call) {
    const [name, given] = [requireText(args, 'skill_name'), requireText(args, 'file_path')];
    const argv = argvOf(args);
    const skill = requireSkill(call, name);
    const path = given.startsWith('scripts/') ? given : `scripts/${given}`;
    const scripts = scriptsOf(skill);
    if (scripts.length === 0) warn(call, `The model tried to run a script of ${name}, which has none.`);
    if (!scripts.includes(path)) throw missingFile(call, 'SCRIPT', name, given);
    const language = languageOf(path);
    const { javascript } = call.turn.agent.options;
    if (!language || (language === 'javascript' && !javascript)) {
      if (language)
        call.notes.needs = [{ kind: language, names: [], because: `it has the script ${path}`, skill: name }];
      const kinds = javascript ? '.py, .sh, .bash, .js, .mjs, .cjs and .ts' : '.py, .sh and .bash';
      throw new ToolError('UNSUPPORTED_SCRIPT_TYPE', `"${given}" cannot be run: only ${kinds} scripts can.`);
    }
    call.notes.skillVersion = skillVersion(skill);

    const command = { language, script: path, args: argv };
    if (call.turn.agent.options.executor === 'environment') return runInLastingFolder(skill, command, call);
    return { skill_name: name, file_path: given, ...(await runInFreshFolder(skill, command, call)) };
  },
};

/** The same tool as it is described with `toolset.javascript`. */
export const runSkillScriptOrJavascript: Tool = {
  ...runSkillScript,
  declaration: {
    ...runSkillScript.declaration,
    description: runSkillScript.declaration.description.replace(
      'Python or bash',
      'Python, bash, JavaScript or TypeScript',
    ),
  },
};
