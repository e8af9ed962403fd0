import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { generateText, jsonSchema, stepCountIs, ToolLoopAgent, tool } from 'ai';
import { transformSync } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { type GeminiPart, startMockGemini } from '@/test/mock-gemini';
import { playSamples } from '@/test/mock-samples';
import { skillFile, workspaceFolder } from '@/test/workspace-folder';
import { defineSkill, loadSkills, skillToolset } from './index';

const run = promisify(execFile);
const call = (name: string, args = {}): GeminiPart[] => [{ functionCall: { name, args }, thoughtSignature: 'c2ln' }];
const LOAD = call('load_skill', { skill_name: 'tides' });

const tides = defineSkill({
  name: 'tides',
  description: 'Use for tides.',
  instructions: 'Run the script.',
  metadata: { adk_additional_tools: ['get_wind', 'get_depth'] },
  assets: { 'chart.png': new Uint8Array([0x89, 0x50, 0xff]) },
  scripts: { 'copy.py': "import os\nopen('out.txt', 'w').write(open('in.txt').read() + os.environ['KEY'])" },
});

async function scriptedModel(...replies: GeminiPart[][]) {
  const mock = await startMockGemini(() => replies.shift() ?? [{ text: 'Done.' }]);
  onTestFinished(() => mock.close());
  const model = createGoogleGenerativeAI({ apiKey: 'test', baseURL: `${mock.url}/v1beta` })('gemini-3-flash');
  const offered = () =>
    mock.requests.map(({ tools }) => tools[0].functionDeclarations.map(({ name }) => name).slice(4));
  return { settings: { model, stopWhen: stepCountIs(10) }, requests: mock.requests, offered };
}

it('runs the documented example from the built package, with its types, and loads neither Next nor React', async () => {
  const example = /```ts\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8'))?.[1] ?? '';
  const mock = await startMockGemini(playSamples);
  onTestFinished(() => mock.close());
  const project = workspaceFolder({
    'package.json': '{"type": "module"}',
    'example.ts': `${example}\n// @ts-expect-error\nloadSkills('.')[0].frontmatter.name.toFixed();\n// @ts-expect-error\nskillToolset({ skills: [], sandbox: 'none' });`,
    'example.js': transformSync(example, { loader: 'ts' }).code,
    'to-mock.js': `const real = fetch; globalThis.fetch = (url, init) => real('${mock.url}' + String(url).replace(/^.*?(?=\\/v1beta)/, ''), init);`,
  });
  // Nothing else is installed here, so an import of Next, React or a development tool would fail.
  mkdirSync(`${project}/node_modules/skillyard`, { recursive: true });
  for (const name of ['package.json', 'dist'])
    cpSync(name, `${project}/node_modules/skillyard/${name}`, { recursive: true });
  for (const name of ['ai', '@ai-sdk', '@types'])
    symlinkSync(`${process.cwd()}/node_modules/${name}`, `${project}/node_modules/${name}`);
  cpSync('skills', `${project}/skills`, { recursive: true });

  const options = { cwd: project, env: { ...process.env, GOOGLE_GENERATIVE_AI_API_KEY: 'test' } };
  expect((await run(process.execPath, ['--import', './to-mock.js', 'example.js'], options)).stdout).toContain(
    'Here is what I found',
  );
  expect(JSON.stringify(mock.requests.at(-1))).toContain('The wind in Seattle is 12 knots.');
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --types node example.ts'.split(' ');
  const check = run(process.execPath, [`${process.cwd()}/node_modules/typescript/bin/tsc`, ...flags], options);
  expect(await check.catch((error) => error)).toEqual({ stdout: '', stderr: '' });
});

it('unlocks functions and SDK tools with their skill, also in a later request', async () => {
  const get_depth = tool({ inputSchema: jsonSchema({ type: 'object' }), execute: () => ({ metres: 3 }) });
  const get_wind = async ({ port, days = [1, 2], unit: named = 'a,b' }) => [port, days, named].join(' ');
  const toolset = () => skillToolset({ skills: [tides], additionalTools: { get_wind, get_depth, unlisted: () => 1 } });
  const { settings, requests, offered } = await scriptedModel(LOAD, [
    ...call('get_wind', { port: 'Wick' }),
    ...call('get_depth'),
  ]);
  const first = await new ToolLoopAgent({ ...settings, instructions: 'Be brief.', ...toolset() }).generate({
    prompt: 'Go.',
  });
  expect(first.steps[1].toolResults.map(({ output }) => output)).toEqual([{ result: 'Wick 1,2 a,b' }, { metres: 3 }]);
  expect(JSON.stringify(requests[0].systemInstruction)).toMatch(/Be brief.*You have skills/);
  expect(JSON.stringify(requests[1].tools[0].functionDeclarations[4])).toMatch(/"port".*"days".*"unit"/);

  const user = { role: 'user' as const, content: 'Go.' };
  await generateText({ ...settings, ...toolset(), messages: [user, ...first.responseMessages, user] });
  expect(offered()).toEqual([[], ...Array(3).fill(['get_wind', 'get_depth'])]);
});

it("runs a script on the user's file, masks its secret, and shows the model an image", async () => {
  const { settings, requests } = await scriptedModel(
    call('run_skill_script', { skill_name: 'tides', file_path: 'copy.py' }),
    call('load_skill_resource', { skill_name: 'tides', file_path: 'assets/chart.png' }),
  );
  const toolset = skillToolset({ skills: [tides], secrets: { KEY: 'hunter2' } });
  const file = { type: 'file' as const, filename: 'in.txt', mediaType: 'text/plain', data: Buffer.from('key: ') };
  await generateText({ ...settings, ...toolset, messages: [{ role: 'user', content: [file] }] });
  expect([...toolset.files()].map(([path, bytes]) => [path, String(bytes)])).toEqual([
    ['out.txt', 'key: [secret:KEY]'],
  ]);
  expect(JSON.stringify(requests.at(-1))).toContain('"mimeType":"image/png","data":"iVD/"');
});

it('takes the instructions of an unloaded skill out of the conversation', async () => {
  const { settings, requests } = await scriptedModel(LOAD, call('unload_skill', { skill_name: 'tides' }));
  await generateText({ ...settings, prompt: 'Go.', ...skillToolset({ skills: [tides], toolset: { lifecycle: {} } }) });
  expect(requests.map((request) => JSON.stringify(request).includes('Run the script.'))).toEqual([false, true, false]);
});

it('names what is wrong with its input', () => {
  expect(() => loadSkills(workspaceFolder({ 'a/SKILL.md': skillFile('a'), 'b/SKILL.md': 'No frontmatter.' }))).toThrow(
    /\nb: /,
  );
  expect(() => loadSkills(workspaceFolder())).toThrow('no SKILL.md');
  expect(() => skillToolset({ skills: [tides, tides] })).toThrow('Two skills are named tides');
  expect(() => skillToolset({ skills: [], toolset: { script_timeout: 0 } })).toThrow(
    'toolset.script_timeout must be more than 0',
  );
});

it.each([
  [{ network: 'false' }, 'network'],
  [{ install: 'no' }, 'install'],
  [{ secrets: { KEY: undefined } }, 'secrets.KEY'],
  [{ sandbox: 'docker' }, 'sandbox'],
  [{ limits: { memoryBytes: Number.NaN } }, 'limits.memoryBytes'],
  [{ skills: './skills' }, 'loadSkills()'],
  [{ skills: [{ name: 'plain' }] }, 'defineSkill()'],
])('refuses the option %o, and names it', (options, named) => {
  expect(() => skillToolset({ skills: [tides], ...options })).toThrow(named);
});
