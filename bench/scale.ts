// Each job at the usual size and at ten times it, through the routes, the command line and the library.
import { statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import { type ImportPlan, type ImportResult, readImportStream, uploadForm } from '../lib/server/import-api';
import type { Wire } from '../test/mock-server';
import { timeCommand } from './command';
import { APP } from './harbour';
import { type LargeWorkspace, serveLarge } from './large-workspace';
import { zipOfSkills } from './many-skills';
import { scratch } from './scratch';
import { MODEL, SKILLYARD } from './sides';
import { type Figures, median, repeat, timed } from './table';

const WORKSPACE = `/api/workspaces/${APP}`;

const LOAD_SKILLS = `import { loadSkills } from 'skillyard';
console.log(loadSkills(process.argv[1]).length, 'skills');`;

const PLAY_TURN = `import { createGoogle } from '@ai-sdk/google';
import { generateText, stepCountIs } from 'ai';
import { loadSkills, skillToolset } from 'skillyard';
const model = createGoogle({ baseURL: process.env.GOOGLE_GEMINI_BASE_URL + '/v1beta', apiKey: 'bench-key' })('${MODEL}');
const toolset = skillToolset({ skills: loadSkills(process.argv[1]) });
console.log((await generateText({ model, prompt: 'read', stopWhen: stepCountIs(5), ...toolset })).text);`;

async function checked(work: () => Promise<Wire>, isRight: (result: Wire) => boolean): Promise<number> {
  let result: Wire;
  const ms = await timed(async () => {
    result = await work();
  });
  if (!isRight(result)) throw new Error(`A wrong result: ${JSON.stringify(result).slice(0, 500)}`);
  return ms;
}

async function throughRoutes({ server, env, startMs }: LargeWorkspace, size: number): Promise<Figures> {
  const get = (route: string) => () => server.ask('GET', route);
  const sessions: string[] = [];
  const turns = await repeat(size, async () => {
    sessions.push(await server.newSession());
    return timed(() => server.turn(sessions.at(-1), 'read'));
  });
  const databaseBytes = statSync(path.join(env.SKILLYARD_HOME, 'skillyard.db')).size;
  const file = `${WORKSPACE}/file?path=skills/made-up-0/references/notes.md`;
  let { version } = await server.ask('GET', file);
  const save = async (): Promise<Wire> => {
    ({ version } = await server.ask('PUT', file, { text: `${version}`, base: version }));
    return server.ask('GET', WORKSPACE);
  };
  const zip = zipOfSkills(size);
  const post = (route: string, body: BodyInit): Promise<Response> =>
    fetch(server.origin + route, { method: 'POST', body });
  const importAll = async (): Promise<ImportResult> => {
    const { id, skills } = await readImportStream<ImportPlan>(
      await post('/api/imports', uploadForm([{ path: 'all.zip', file: new Blob([zip]) }])),
    );
    return readImportStream(
      await post(
        `/api/imports/${id}/commit`,
        JSON.stringify({ workspace: `new-${id}`, create: true, skills: skills.map(({ id }) => ({ id })) }),
      ),
    );
  };
  const evaluate = async (): Promise<Wire> => {
    const batches = `${WORKSPACE}/evals/batches`;
    await server.ask('POST', batches, { kind: 'graded', skills: ['tides'], models: [MODEL], runs: 1 });
    for (; ; await sleep(10)) {
      const [newest] = (await server.ask('GET', batches)).batches;
      if (newest.status !== 'running') return newest;
    }
  };
  const exportOne = async (): Promise<Wire> =>
    unzipSync(
      await (await fetch(`${server.origin}/api/export?workspace=${APP}&skill=skills/tides&format=zip`)).bytes(),
    );
  const times = async (work: () => Promise<Wire>, isRight: (result: Wire) => boolean): Promise<number> =>
    median(await repeat(3, () => checked(work, isRight)));
  return {
    'Routes: start to first turn, ms': startMs,
    'Routes: a turn that lists every skill, ms': median(turns),
    'Routes: save, then list the skills, ms': await times(save, ({ skills }) => skills.length === size + 2),
    'Routes: search the chats, ms': await times(
      get(`${WORKSPACE}/chats?q=no+such+words`),
      (found) => found.length === 0,
    ),
    'Routes: replay every golden, ms': await times(
      () => server.ask('POST', `${WORKSPACE}/tests`),
      ({ tests }) => tests.filter(({ status }: Wire) => status === 'passed').length === size,
    ),
    'Routes: import a zip of the skills, ms': await times(importAll, ({ skills }) => skills.length === size),
    'Routes: eval, with a case for every ten skills, ms': await times(
      evaluate,
      ({ done, headline }) => done === size / 5 && headline.arms[0].passRate.mean === 1,
    ),
    'Routes: export a skill, ms': await times(exportOne, (files) => 'SKILL.md' in files),
    'Server memory after these, MB': server.memory('own'),
    'Database for each chat, KB': databaseBytes / 1000 / size,
  };
}

async function throughCommands({ folder, env }: LargeWorkspace, size: number): Promise<Figures> {
  const node = async (args: () => string[], expected: string): Promise<number> =>
    median(await repeat(3, () => timeCommand([process.execPath, ...args()], env, expected)));
  const command = (expected: string, ...args: string[]): Promise<number> =>
    node(() => [SKILLYARD, ...args.map((arg) => (arg === 'OUT' ? path.join(scratch(), 'out') : arg))], expected);
  const program = (source: string, expected: string): Promise<number> =>
    node(() => ['--input-type=module', '-e', source, folder], expected);
  return {
    'Command: validate, ms': await command(`made-up-${size - 1}`, 'validate', folder, '--json'),
    'Command: test, ms': await command(`${size} passed`, 'test', folder),
    'Command: export to ADK, ms': await command('out', 'export', folder, '--format', 'adk', '--out', 'OUT'),
    'Command: eval, with a case for every ten skills, ms': await command(
      '100%',
      'eval',
      folder,
      '--skill',
      'tides',
      '--model',
      MODEL,
      '--runs',
      '1',
      '--out',
      'OUT',
    ),
    'Library: load the skills, whole program, ms': await program(LOAD_SKILLS, `${size + 2} skills`),
    'Library: load them and play a turn, whole program, ms': await program(PLAY_TURN, 'Right, after 0'),
  };
}

export async function scaleFigures(size: number, modelUrl: string): Promise<Figures> {
  const workspace = await serveLarge(size, modelUrl);
  const figures = await throughRoutes(workspace, size);
  await workspace.server.stop();
  return { ...figures, ...(await throughCommands(workspace, size)) };
}
