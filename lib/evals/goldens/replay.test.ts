import { rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { ModelError } from '@/lib/models/model';
import { formatTrace } from '@/lib/trace/golden';
import { readTrace } from '@/lib/trace/read-trace';
import { stepsIn } from '@/lib/trace/steps';
import { adkProjectOf } from '@/lib/workspace/export/adk';
import { readWorkspace } from '@/lib/workspace/workspace';
import { call, host, load, read, script, scriptedChat } from '@/test/scripted-chat';
import { type Files, skillFile, workspaceFolder, writeFiles } from '@/test/workspace-folder';
import { acceptInto } from './accept';
import { coverageOf } from './coverage';
import { replay } from './replay';
import { sourceOf } from './source-of';
import { NO_STAGE, stageOf } from './stage';
import { workspaceFrom } from './workspace-from-trace';

const TOOLS = 'metadata:\n  adk_additional_tools: [wind]';
const FILES = {
  'agent.yaml': 'additional_tools:\n  - {name: wind, returns: "Force 4 at {port}"}',
  'tides/SKILL.md': skillFile('tides', 'Read the ports.\nRun the script.', TOOLS),
  'tides/references/ports.md': 'Wick\nOban\n',
  'tides/scripts/height.py': 'print("4.2 m")',
  'knots/SKILL.md': skillFile('knots'),
};
const options = { host, signal: new AbortController().signal };

async function record(files: Files = FILES, replies?: Parameters<ReturnType<typeof scriptedChat>['turn']>[0]) {
  const chat = scriptedChat(files);
  await chat.turn(
    replies ?? [
      call('list_skills'),
      load('tides'),
      read('tides', 'references/ports.md'),
      script('tides', 'height.py'),
      call('wind', { port: 'Wick' }),
      { text: 'It is 4.2 m.' },
    ],
  );
  return { ...chat, text: formatTrace(chat.session.entries, {}) };
}

function replayIn(folder: string | undefined, text: string) {
  return replay(readTrace(text)[0], folder ? stageOf(readWorkspace(folder)) : NO_STAGE, options);
}

function change(folder: string, changes: Record<string, string | null>) {
  for (const [file, content] of Object.entries(changes)) {
    if (content === null) rmSync(path.join(folder, file), { recursive: true });
    else writeFiles(folder, { [file]: content });
  }
}

/** As an ADK from before `resources` would have written it. */
function fromOlderAdk(text: string) {
  return JSON.stringify({ events: JSON.parse(text, (key, value) => (key === 'resources' ? undefined : value)).events });
}

describe('an edit', () => {
  test.each([
    [
      'a body',
      { 'tides/SKILL.md': skillFile('tides', 'Read the ports.\nRun it.', TOOLS) },
      2,
      'instructions',
      'tides/SKILL.md:8',
    ],
    [
      'a description',
      { 'tides/SKILL.md': FILES['tides/SKILL.md'].replace('Use for', 'All about') },
      1,
      'result',
      'tides/SKILL.md:3',
    ],
    ['a reference', { 'tides/references/ports.md': 'Wick\nLeith\n' }, 3, 'content', 'tides/references/ports.md:2'],
    ['a script', { 'tides/scripts/height.py': '\nprint("4.5 m")' }, 4, 'stdout', 'tides/scripts/height.py:2'],
    ['a script that raises', { 'tides/scripts/height.py': '\n\n1 / 0' }, 4, 'stderr', 'tides/scripts/height.py:3'],
    ['a tool', { 'agent.yaml': FILES['agent.yaml'].replace('4', '9') }, 5, 'result', 'agent.yaml:2'],
    ['a removed tool', { 'agent.yaml': '' }, 5, 'error', 'agent.yaml:'],
    ['a removed file', { 'tides/references': null }, 2, 'resources', 'tides/SKILL.md:'],
    ['a removed skill', { tides: null }, 1, 'result', 'agent.yaml:'],
    ["the agent's name", { 'agent.yaml': `name: mate\n${FILES['agent.yaml']}` }, 1, 'author', 'agent.yaml:1'],
  ])('to %s fails at its step and field, and passes once accepted', async (_, changes, step, field, place) => {
    const { folder, text } = await record();
    change(folder, changes);
    const { result, entries } = await replayIn(folder, text);
    expect([result.status, result.differences[0].step, result.differences[0].fields[0].field]).toEqual([
      'failed',
      step,
      field,
    ]);
    const source = sourceOf(result.differences[0], readWorkspace(folder));
    expect(`${source?.path}:${source?.line ?? ''}`).toBe(place);
    const accepted = acceptInto(text, readTrace(text)[0], entries, result.differences);
    expect((await replayIn(folder, accepted)).result.status).toBe('passed');
  });

  test('is accepted alone, as one changed line, and the replies that quote the old result are named', async () => {
    const { folder, text } = await record();
    change(folder, { 'tides/references/ports.md': 'Leith', 'tides/scripts/height.py': 'print("4.5 m")' });
    const { result, entries } = await replayIn(folder, text);
    expect(result.differences[1].stillQuoted).toEqual(['4.2']);
    const accepted = acceptInto(text, readTrace(text)[0], entries, [result.differences[1]]);
    expect(accepted).toBe(text.replace('"4.2 m\\n"', '"4.5 m\\n"'));
  });

  test('to skills that the test does not use, or to the instruction, is a note', async () => {
    const { folder, text } = await record();
    change(folder, {
      knots: null,
      'flags/SKILL.md': skillFile('flags'),
      'agent.yaml': `instruction: Hi\n${FILES['agent.yaml']}`,
    });
    const { result } = await replayIn(folder, text);
    expect([result.status, ...result.remarks.map(({ kind }) => kind)]).toEqual(['passed', 'catalogue', 'request']);
  });

  test("that gives a skill its first file fails, unless an older ADK's trace could not have shown it", async () => {
    const { folder, text } = await record(FILES, [load('knots')]);
    change(folder, { 'knots/assets/rope.txt': 'x' });
    expect((await replayIn(folder, text)).result.status).toBe('failed');
    expect((await replayIn(folder, fromOlderAdk(text))).result).toMatchObject({
      status: 'passed',
      remarks: [{ kind: 'older-adk' }],
    });
  });

  test("to a tool's own error is a difference, and so is losing that tool", async () => {
    const config = (error: string) => `additional_tools:\n  - {name: wind, returns: {error: ${error}}}`;
    const { folder, text } = await record({ ...FILES, 'agent.yaml': config('calm') }, [load('tides'), call('wind')]);
    for (const yaml of [config('gale'), '']) {
      change(folder, { 'agent.yaml': yaml });
      expect((await replayIn(folder, text)).result.status).toBe('failed');
    }
  });
});

test('forced loads, switched-off skills, the initial state and failed turns replay as they went', async () => {
  const chat = scriptedChat(
    { ...FILES, 'hail/SKILL.md': skillFile('hail', 'Hail {who}', 'metadata:\n  adk_inject_state: true') },
    { who: 'Petrel' },
  );
  await chat.turn([load('knots'), new ModelError('QUOTA', 'No more.')], {
    prompt: '/hail now',
    disabledSkills: ['knots'],
  });
  await chat.turn([{ parts: [], finishReason: 'SAFETY' }]);
  await chat.turn([[{ text: 'Both.' }, load('knots'), load('tides')]]);
  const { result, entries } = await replayIn(chat.folder, formatTrace(chat.session.entries, chat.session.initialState));
  expect(result).toMatchObject({ status: 'passed', remarks: [] });
  const outline = (run) => stepsIn(run).map(({ name, forced, response }) => [name, forced, response]);
  expect(outline(entries)).toEqual(outline(chat.session.entries));
});

test('a sandbox that cannot start is no result to accept', async () => {
  const { folder, text } = await record();
  const broken = { ...options, host: { ...host, sandbox: () => Promise.reject(new Error('No sandbox.')) } };
  await expect(replay(readTrace(text)[0], stageOf(readWorkspace(folder)), broken)).rejects.toThrow('No sandbox.');
});

describe('the recording stands in', () => {
  test('for everything when there is no workspace', async () => {
    const { result } = await replayIn(undefined, (await record()).text);
    expect(result.status).toBe('partial');
    expect(result.standIns).toEqual([
      'the catalogue',
      'the skill tides',
      'the file tides/references/ports.md',
      'the script tides/scripts/height.py',
      'the tool wind',
    ]);
  });

  test("for what agent.py may hold, but not for a folder skill's own files", async () => {
    const { folder, text } = await record();
    change(folder, { 'agent.yaml': null, 'agent.py': '' });
    expect((await replayIn(folder, text)).result).toMatchObject({ status: 'partial', standIns: ['the tool wind'] });
    change(folder, { 'tides/scripts': null });
    expect((await replayIn(folder, fromOlderAdk(text))).result.differences).toMatchObject([{ step: 4, broke: true }]);
    change(folder, { tides: null });
    expect((await replayIn(folder, text)).result.status).toBe('partial');
    change(folder, { 'agent.py': 'load_skill_from_dir(HERE / "tides")' });
    expect((await replayIn(folder, text)).result.status).toBe('failed');
  });

  test('for a tool that acts outside the sandbox', async () => {
    const { folder, text } = await record();
    const workspace = readWorkspace(folder);
    Object.assign(workspace.agent.additionalTools.get('wind'), {
      outside: true,
      run: () => ({ result: 'It was run.' }),
    });
    const { result } = await replay(readTrace(text)[0], stageOf(workspace), options);
    expect(result).toMatchObject({ status: 'partial', standIns: ['the tool wind'] });
  });

  test('in a workspace made from the trace, until the script and the tool are written', async () => {
    const { text } = await record();
    const folder = workspaceFolder(Object.fromEntries(workspaceFrom([{ title: 'a', recording: readTrace(text)[0] }])));
    expect((await replayIn(folder, text)).result.standIns).toEqual([
      'the script tides/scripts/height.py',
      'the tool wind',
    ]);
    change(folder, { 'skills/tides/scripts/height.py': 'print("4.2 m")', 'tools/wind.py': 'print("Force 4 at Wick")' });
    expect((await replayIn(folder, text)).result.status).toBe('passed');
  });
});

test('names in a trace cannot lead out of the workspace that is made from it', async () => {
  const text = (await record()).text
    .replaceAll('references/ports.md', 'references/../../../x')
    .replaceAll('knots', '../y')
    .replaceAll('"wind"', '"../z"');
  const paths = [...workspaceFrom([{ title: '../t', recording: readTrace(text)[0] }]).keys()];
  expect(paths.sort()).toEqual([
    'agent.yaml',
    'skills/tides/SKILL.md',
    'skills/tides/scripts/height.py',
    'tests/t.json',
  ]);
});

test('coverage names the skills and files that no test touches', async () => {
  const { folder, session } = await record(FILES, [load('tides'), script('tides', 'height.py')]);
  expect(coverageOf(readWorkspace(folder), stepsIn(session.entries))).toMatchObject({
    fileCount: 4,
    untouched: [
      { skill: 'knots', files: ['SKILL.md'], isWholeSkill: true },
      { skill: 'tides', files: ['references/ports.md'], isWholeSkill: false },
    ],
  });
});

test('an export to ADK brings notes up to date, and marks what adk test cannot pass', async () => {
  const { folder, text } = await record();
  writeFiles(folder, {
    'tests/old.json': fromOlderAdk(text),
    'tests/miss.json': (await record(FILES, [load('nothing')])).text,
    'tests/photo.json': text.replace(
      '"text": "Go."',
      '"text": "Go."}, {"inlineData": {"mimeType": "image/png", "data": "AA=="}',
    ),
    'flags/SKILL.md': `\uFEFF${skillFile('flags')}`,
  });
  const { files, losses } = await adkProjectOf(readWorkspace(folder), options);
  expect([...files.keys()].filter((file) => file.startsWith('tests/'))).toEqual([
    'tests/miss_xfail.json',
    'tests/old.json',
    'tests/photo_xfail.json',
  ]);
  expect(files.get('tests/old.json')).toMatch(/<name>\\nflags[\s\S]*"resources"/);
  expect(files.get('skills/flags/SKILL.md')?.[0]).toBe('-'.charCodeAt(0));
  expect(losses.join('\n')).toMatch(/flags is written anew[\s\S]*Skillyard's words[\s\S]*attachments/);
});

test("a tool's own error is data, even in the shape of the toolset's", async () => {
  const config = (error: string) => `additional_tools: [{name: wind, returns: {error: ${error}, error_code: NO_PORT}}]`;
  const { folder, text } = await record({ ...FILES, 'agent.yaml': config('Unknown') });
  expect((await replayIn(folder, text)).result.status).toBe('passed');
  change(folder, { 'agent.yaml': config('Closed') });
  expect((await replayIn(folder, text)).result.differences).toMatchObject([
    { name: 'wind', fields: [{ field: 'error', recorded: 'Unknown', now: 'Closed' }] },
  ]);
});

test('an ADK project has no file of keys, unless it is a resource, which is then named', async () => {
  const folder = workspaceFolder({ ...FILES, '.env': 'A=1', 'tides/.envrc': 'A=1', 'tides/scripts/.env': 'A=1' });
  const { files, losses } = await adkProjectOf(readWorkspace(folder), options);
  expect([...files.keys()].filter((file) => file.includes('.env'))).toEqual(['skills/tides/scripts/.env']);
  expect(losses).toContainEqual(expect.stringContaining('skills/tides/scripts/.env may hold keys'));
});
