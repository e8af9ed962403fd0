// The workspace that every side serves, and the instant model that drives it.
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GeminiPart, GeminiReply } from '../test/mock-gemini';
import { type Wire, writeEvents } from '../test/mock-server';

export const APP = 'harbour';

export const SKILL_FILES = {
  'skills/tides/SKILL.md':
    '---\nname: tides\ndescription: Gives tide times and depths. Use when a boat wants to enter or leave a port.\n---\n\nRead references/ports.md, then run scripts/depth.py or scripts/depth.sh with --port.\n',
  'skills/tides/references/ports.md': 'The bar at Wick dries at low water.\n'.repeat(10),
  'skills/tides/scripts/depth.py':
    "import argparse\n\nparser = argparse.ArgumentParser()\nparser.add_argument('--port')\nprint(f'Depth at {parser.parse_args().port}: 3.9 m')\n",
  'skills/tides/scripts/depth.sh': 'echo "Depth at $2: 3.9 m"\n',
  'skills/knots/SKILL.md':
    '---\nname: knots\ndescription: Chooses a knot. Use for jobs on deck.\n---\n\nSuggest a bowline.\n',
};

/** Each prompt, and what its last result must hold. */
export const JOBS = { read: 'dries at low water', python: 'Depth at Wick: 3.9 m', bash: 'Depth at Wick: 3.9 m' };

export type Job = keyof typeof JOBS;

/** About 20 KB of Markdown, a little every 12 ms. */
async function streamEssay(response: ServerResponse): Promise<void> {
  const section =
    '## Tides\n\nSome **bold** text with `code`, and a list.\n\n- one\n- two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n';
  const say = (text: string, finishReason?: string) =>
    writeEvents(response, [{ candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason }] }]);
  for (const text of section.repeat(200).match(/.{1,60}/gs) ?? []) {
    say(text);
    await sleep(12);
  }
  say('The end.', 'STOP').end();
}

/** Lists, loads, reads or runs, then answers: four calls. It passes a turn only if each result was right. */
export function harbourModel({ contents, tools }: Wire): GeminiReply {
  if (contents.at(-1).parts[0].text === 'essay') return streamEssay;
  const start = contents.findLastIndex(({ role, parts }: Wire) => role === 'user' && parts[0].text);
  const job: Job = contents[start].parts[0].text;
  const step = (contents.length - start - 1) / 2;
  const expected = [job, 'Chooses a knot', 'Read references/ports.md', JOBS[job]][step];
  if (!JSON.stringify(contents.at(-1)).includes(expected))
    return [{ text: `Wrong result: ${JSON.stringify(contents.at(-1))}` }];

  // ADK JS has other names for the same arguments.
  const call = (name: string, values: unknown[]): GeminiPart[] => {
    const declaration = tools
      .flatMap((tool: Wire) => tool.functionDeclarations)
      .find((each: Wire) => each.name === name);
    const schema = declaration.parametersJsonSchema ?? declaration.parameters_json_schema ?? declaration.parameters;
    const keys = Object.keys(schema?.properties ?? {});
    return [{ functionCall: { name, args: Object.fromEntries(values.map((value, n) => [keys[n], value])) } }];
  };
  if (step === 0) return call('list_skills', []);
  if (step === 1) return call('load_skill', ['tides']);
  if (step === 3) return [{ text: `Right, after ${start} messages.` }];
  if (job === 'read') return call('load_skill_resource', ['tides', 'references/ports.md']);
  return call('run_skill_script', ['tides', `scripts/depth.${job === 'python' ? 'py' : 'sh'}`, { port: 'Wick' }]);
}
