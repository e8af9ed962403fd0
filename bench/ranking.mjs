// How often the simulator loads the right skill: node bench/ranking.mjs <folder of skills> [--misses]
// Each prompt in a skill's evals/evals.json is played in a new chat with all the folder's skills on offer.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';

/** Model-written prompts that are meant for no skill. Whether that holds depends on the folder. */
const UNRELATED = [
  'Hi!',
  'Thanks, that is all.',
  'Good morning, how are you today?',
  'Who are you?',
  'Tell me a joke.',
  'What is the capital of France?',
  'How many hours are there in a day?',
  'Who won the World Cup in 2018?',
  'Give me a recipe for banana bread.',
  'Write a poem about autumn leaves.',
  'What is 17 times 23?',
  'My knee hurts when I climb stairs. Should I see a doctor?',
  'Translate "good night" into German.',
  'Why is the sky blue?',
  'Recommend a novel for a long flight.',
  'How do I get red wine out of a carpet?',
  'Explain how vaccines work.',
  'What should I name my cat?',
  'Plan a weekend of hiking in Scotland.',
  'How far away is the moon?',
];

async function importLibrary() {
  const contents = `
    export { simulator } from './lib/models/simulator/simulator';
    export { catalogueOf } from './lib/toolset/catalogue';
    export { agentOf } from './lib/workspace/agent-of';
    export { readWorkspace } from './lib/workspace/workspace';`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: path.dirname(import.meta.dirname) },
    banner: {
      js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(import.meta.url)});`,
    },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}

function evalPrompts(skillFolder) {
  const file = path.join(skillFolder, 'evals', 'evals.json');
  if (!existsSync(file)) return [];
  const json = JSON.parse(readFileSync(file, 'utf8'));
  return (json.evals ?? json).map(({ prompt }) => prompt).filter(Boolean);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: 'boolean' } } });
if (positionals.length !== 1) {
  console.error('usage: node bench/ranking.mjs <folder of skills> [--misses]');
  process.exit(2);
}

const { simulator, catalogueOf, agentOf, readWorkspace } = await importLibrary();
const workspace = readWorkspace(path.resolve(positionals[0]));
const { skills } = agentOf(workspace);
const catalogue = catalogueOf(skills);
const tools = ['list_skills', 'load_skill'].map((name) => ({ name, description: '', parameters: {} }));
const options = { signal: new AbortController().signal, stream: false, onProgress() {} };

async function skillLoadedFor(prompt) {
  const messages = [{ role: 'user', parts: [{ text: prompt }] }];
  for (;;) {
    const { parts } = await simulator.generate({ system: '', tools, messages }, options);
    const call = parts[0].functionCall;
    if (call?.name !== 'list_skills') return call?.args.skill_name;
    const functionResponse = { id: call.id, name: call.name, response: { result: catalogue } };
    messages.push({ role: 'model', parts }, { role: 'user', parts: [{ functionResponse }] });
  }
}

async function play(cases) {
  const loads = [];
  for (const { prompt, own } of cases) {
    const loaded = await skillLoadedFor(prompt);
    if (values.misses && loaded !== own)
      console.log(`${own ?? 'none'} -> ${loaded ?? 'none'}: ${JSON.stringify(prompt)}`);
    loads.push({ own, loaded });
  }
  return loads;
}

const cases = workspace.skills.flatMap(({ id, report }) =>
  evalPrompts(path.join(workspace.root, id)).map((prompt) => ({ prompt, own: report.name })),
);
const start = performance.now();
const related = await play(cases);
const unrelated = await play(UNRELATED.map((prompt) => ({ prompt })));
const milliseconds = (performance.now() - start) / (cases.length + UNRELATED.length);

function share(loads, isCounted) {
  const count = loads.filter(isCounted).length;
  return `${count} of ${loads.length} (${((100 * count) / (loads.length || 1)).toFixed(1)}%)`;
}

console.log(`Skills on offer:             ${skills.size}`);
console.log(`Loaded the prompt's own:     ${share(related, ({ own, loaded }) => own === loaded)}`);
console.log(`Loaded none:                 ${share(related, ({ loaded }) => !loaded)}`);
console.log(`Unrelated, and loaded none:  ${share(unrelated, ({ loaded }) => !loaded)}`);
console.log(`Time to choose:              ${milliseconds.toFixed(1)} ms a prompt`);
