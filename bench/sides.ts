import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { APP, SKILL_FILES } from './harbour';
import { ADK_JS, ADK_PYTHON } from './peers';
import { scratch } from './scratch';

export const SKILLYARD = path.join(import.meta.dirname, '../dist/skillyard.js');
export const MODEL = 'gemini-bench';

export type SideName = 'Skillyard' | 'ADK Python' | 'ADK JS';

export interface Side {
  name: SideName;
  command(port: number): string[];
}

const AGENT_PY = `from pathlib import Path
from google.adk.agents import Agent
from google.adk.code_executors.unsafe_local_code_executor import UnsafeLocalCodeExecutor
from google.adk.skills import load_skill_from_dir
from google.adk.tools.skill_toolset import SkillToolset

skills = [load_skill_from_dir(folder) for folder in sorted(Path(__file__).parent.glob("skills/*"))]
toolset = SkillToolset(skills=skills, code_executor=UnsafeLocalCodeExecutor())
root_agent = Agent(name="skills_agent", model="${MODEL}", tools=[toolset])
`;

const AGENT_JS = (folder: string): string => `import * as adk from '@google/adk';
const skills = await adk.loadAllSkillsInDir(${JSON.stringify(folder)});
const toolset = new adk.SkillToolset(skills, { codeExecutor: new adk.UnsafeLocalCodeExecutor() });
export const rootAgent = new adk.LlmAgent({ name: 'skills_agent', model: '${MODEL}', tools: [toolset] });
`;

/** A folder that holds the app, as the peers want it. */
export function appsFolder(more: Record<string, string> = {}): string {
  return scratch(
    Object.fromEntries(Object.entries({ ...SKILL_FILES, ...more }).map(([file, text]) => [`${APP}/${file}`, text])),
  );
}

export function pythonApps(): string {
  return appsFolder({ 'agent.py': AGENT_PY, '__init__.py': 'from . import agent\n' });
}

const listening = (port: number): string[] => ['--host', '127.0.0.1', '--port', String(port)];

export function skillyardSide(folder: string): Side {
  return {
    name: 'Skillyard',
    command: (port) => [process.execPath, SKILLYARD, folder, '--no-open', '--model', MODEL, ...listening(port)],
  };
}

/** Skillyard has its defaults, storage and sandbox. The peers get their fastest settings: memory, and no bundling. */
export function allSides(): Side[] {
  const [ours, python] = [path.join(appsFolder(), APP), pythonApps()];
  const js = scratch({ [`apps/${APP}/agent.mjs`]: AGENT_JS(path.join(ours, 'skills')) });
  symlinkSync(path.join(ADK_JS, 'node_modules'), path.join(js, 'node_modules'));
  const quietly = ['--log_level', 'error'];
  return [
    skillyardSide(ours),
    {
      name: 'ADK Python',
      command: (port) => [
        path.join(ADK_PYTHON, 'bin/adk'),
        'web',
        python,
        '--no-reload',
        '--no_use_local_storage',
        ...quietly,
        ...listening(port),
      ],
    },
    {
      name: 'ADK JS',
      command: (port) => [
        ...[process.execPath, path.join(ADK_JS, 'node_modules/.bin/adk'), 'web', path.join(js, 'apps')],
        ...['--compile', 'false', '--bundle', 'false', ...quietly, ...listening(port)],
      ],
    },
  ];
}
