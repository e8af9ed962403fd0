import { describe, expect, it } from 'vitest';
import { call, load, read, script, scriptedChat, unload } from '@/test/scripted-chat';
import { skillFile, writeFiles } from '@/test/workspace-folder';

const ACTIVE = '_adk_activated_skill_skills_agent';
const INJECTS = 'metadata:\n  adk_inject_state: true';
const unlocks = (tools: string) => `metadata:\n  adk_additional_tools: ${tools}`;
const TOOLS = 'additional_tools:\n  - {name: ping, returns: "pong {to} {other}"}\n  - {name: count, returns: [1, 2]}\n';

describe('the tools on offer', () => {
  it('leaves the script tool out of the list and the instruction when no skill has a script', async () => {
    const chat = scriptedChat({ 'a/SKILL.md': skillFile('a') });
    await chat.turn([]);
    expect(chat.offered()).toEqual(['list_skills', 'load_skill', 'load_skill_resource']);
    expect(chat.system()).not.toContain('run_skill_script');
    expect(chat.system()).toContain('never end a turn with an empty reply');
  });

  it.each([
    '{}',
    '{tool_filter: [list_skills, load_skill]}',
    '{tool_filter: [load_skill_resource], registry: shelf}',
    '{tool_name_prefix: x, discovery_mode: eager, lifecycle: {}, registry: shelf}',
    '{executor: none}',
    '{executor: environment}',
  ])('names in the instruction exactly the tools and arguments that exist, with %s', async (toolset) => {
    const chat = scriptedChat({
      'agent.yaml': `toolset: ${toolset}`,
      'a/SKILL.md': skillFile('a'),
      'a/scripts/x.sh': 'true',
    });
    await chat.turn([]);
    const { tools } = chat.requests[0];
    const named = new Set([...chat.system().matchAll(/`(\w+)`/g)].map((match) => match[1]));
    const parameters = tools.flatMap((tool) => Object.keys(tool.parameters.properties));
    expect([...named].filter((name) => !parameters.includes(name)).sort()).toEqual(chat.offered().sort());
    expect(chat.system().includes('<available_skills>')).toBe(!chat.offered().includes('list_skills'));
  });

  it('runs an additional tool only once a skill has unlocked it', async () => {
    const chat = scriptedChat({ 'agent.yaml': TOOLS, 'a/SKILL.md': skillFile('a', 'Ping.', unlocks('[ping, count]')) });
    const { results, notes } = await chat.turn([
      [load('a'), call('ping')],
      call('ping', { to: { x: 1 } }),
      call('count'),
    ]);
    expect(results[1]).toEqual({ error: expect.stringContaining('list_skills, load_skill, load_skill_resource') });
    expect(results.slice(2)).toEqual([{ result: 'pong {"x":1} {other}' }, { result: [1, 2] }]);
    expect(notes[0].toolsGained).toEqual(['ping', 'count']);
  });

  it('keeps its tools when an active skill is gone, or a tool name is not text', async () => {
    const files = {
      'agent.yaml': `${TOOLS}toolset: {registry: shelf}`,
      'a/SKILL.md': skillFile('a', 'Go.', unlocks('[{x: 1}, ping]')),
    };
    const chat = scriptedChat(files, { [ACTIVE]: ['gone'] });
    await chat.turn([load('a')]);
    expect(chat.offered()).toEqual([
      'list_skills',
      'load_skill',
      'load_skill_resource',
      'run_skill_script',
      'search_skills',
      'ping',
    ]);
  });

  it('neither lists nor loads a skill that is switched off', async () => {
    const chat = scriptedChat({ 'a/SKILL.md': skillFile('a'), 'b/SKILL.md': skillFile('b') });
    const { results, entries } = await chat.turn([call('list_skills'), load('a')], { disabledSkills: ['a'] });
    expect(results[0].result).toBe(
      '<available_skills>\n<skill>\n<name>\nb\n</name>\n<description>\nUse for b.\n</description>\n</skill>\n</available_skills>',
    );
    expect(results[1].error_code).toBe('SKILL_NOT_FOUND');
    expect(entries[0].notes.turn.disabledSkills).toEqual(['a']);
  });
});

describe('errors', () => {
  const files = { 'a/SKILL.md': skillFile('a'), 'a/scripts/x.rb': '1', 'b/SKILL.md': skillFile('b') };

  it('counts misses per kind over all paths and skills, until the next turn', async () => {
    const chat = scriptedChat(files);
    const first = await chat.turn([
      read('a', 'SKILL.md'),
      read('a', 'references/1'),
      script('a', '1.py'),
      read('b', 'assets/2'),
      script('b', '2.py'),
    ]);
    expect(first.codes).toEqual([
      'INVALID_RESOURCE_PATH',
      'RESOURCE_NOT_FOUND',
      'SCRIPT_NOT_FOUND',
      'RESOURCE_NOT_FOUND_FATAL',
      'SCRIPT_NOT_FOUND_FATAL',
    ]);
    expect(first.notes[4].warnings).toEqual([expect.stringContaining('b, which has none')]);
    expect((await chat.turn([read('a', 'references/1')])).codes).toEqual(['RESOURCE_NOT_FOUND']);
    expect(chat.session.state).toEqual({});
  });

  it('answers arguments of the wrong kind or name, and goes on', async () => {
    const { codes, results, last } = await scriptedChat(files).turn([
      [
        read('a', 7),
        load(['a']),
        call('load_skill', { name: 'a' }),
        script('a', 'x.rb', { command: null }),
        script('a', 'x.rb', { args: ['1'], short_options: { n: 1 } }),
      ],
      [script('a', 'x.rb'), load('__proto__'), load('constructor')],
    ]);
    expect(codes).toEqual([
      ...Array(5).fill('INVALID_ARGUMENTS'),
      'UNSUPPORTED_SCRIPT_TYPE',
      'SKILL_NOT_FOUND',
      'SKILL_NOT_FOUND',
    ]);
    expect(results[2].error).toMatch(/skill_name.*had: name/);
    expect(last.content.parts).toEqual([{ text: 'Done.' }]);
  });

  it('finds registry skills by a whole word, and blames the registry for an unknown name', async () => {
    const chat = scriptedChat({
      'agent.yaml': 'toolset: {registry: shelf}',
      'shelf/tides/SKILL.md': skillFile('tides'),
    });
    const search = (query: string) => call('search_skills', { query });
    const { results } = await chat.turn([search('TIDES today'), search('tide'), load('tides'), load('moon')]);
    expect(results).toMatchObject([
      { result: [{ name: 'tides' }] },
      { result: [] },
      { skill_name: 'tides' },
      { error_code: 'REGISTRY_ERROR' },
    ]);
  });
});

describe('skills that ADK fails on', () => {
  it('plays frontmatter with a date, .nan, a byte-order mark, a list of tools or empty metadata', async () => {
    const chat = scriptedChat({
      'a/SKILL.md': `\uFEFF${skillFile('a', 'Go.', 'updated: 2026-03-01\nscore: .nan\nallowed-tools: [Read, Bash]\nmetadata:')}`,
      'broken/SKILL.md': 'no frontmatter',
    });
    const [{ frontmatter }] = (await chat.turn([load('a')])).results;
    expect(frontmatter).toMatchObject({
      updated: '2026-03-01',
      allowed_tools: expect.stringMatching(/Read.+Bash/),
      metadata: {},
    });
    expect(JSON.parse(JSON.stringify(frontmatter))).toEqual(frontmatter);
  });

  it('leaves a placeholder without state as it is, and tells the author', async () => {
    const chat = scriptedChat({
      'agent.yaml': 'instruction: Serve {who} at {port}.\nstate: {who: Petrel}',
      'a/SKILL.md': skillFile('a', '{total} {total?}{"to": {who}}', INJECTS),
      'b/SKILL.md': skillFile('b', '{who}'),
    });
    const { results, notes, entries } = await chat.turn([load('a'), load('b')]);
    expect(results.map((result) => result.instructions)).toEqual(['{total} {"to": Petrel}', '{who}']);
    expect(notes[0].warnings).toEqual([expect.stringContaining('{total?}')]);
    expect(chat.system()).toMatch(/^Serve Petrel at \{port\}\.\n/);
    expect(entries[1].notes.request.missingState).toEqual(['port']);
    expect(chat.session.state[ACTIVE]).toEqual(['a', 'b']);
  });
});

describe('activation', () => {
  const skills = Object.fromEntries(
    ['a', 'b', 'c'].map((name) => [`${name}/SKILL.md`, skillFile(name, `Body of ${name}.`)]),
  );
  const withLifecycle = (lifecycle: string) =>
    scriptedChat({ ...skills, 'agent.yaml': `toolset:\n  lifecycle: ${lifecycle}` });

  it('keeps every one of parallel loads, starting from a list that a rewind left null', async () => {
    const { entries } = await scriptedChat(skills, { [ACTIVE]: null }).turn([[load('b'), load('a'), load('b')]]);
    expect(entries[2].event.actions).toEqual({ stateDelta: { [ACTIVE]: ['b', 'a'] } });
  });

  it('evicts the oldest bounded skill, and hides its instructions from later requests', async () => {
    const chat = withLifecycle('{default_mode: bounded, max_active_skills: 2}');
    const { results } = await chat.turn([load('a'), load('b'), load('a'), load('c'), unload('b')]);
    expect(results.slice(3)).toMatchObject([{ unloaded_skills: ['b'] }, { error_code: 'SKILL_NOT_ACTIVE' }]);
    expect(JSON.stringify(chat.requests.at(-1)).match(/Body of \w/g)).toEqual(['Body of a', 'Body of a', 'Body of c']);
  });

  it('lets an ephemeral skill expire with its turn', async () => {
    const chat = withLifecycle('{skill_overrides: {a: ephemeral}}');
    await chat.turn([load('a')]);
    const { results } = await chat.turn([load('b')]);
    expect(results[0].unloaded_skills).toEqual(['a']);
    expect(chat.session.state).toEqual({ [ACTIVE]: ['b'], _adk_skill_meta_skills_agent: {} });
  });

  it('drops both records when two skills are unloaded at once', async () => {
    const chat = withLifecycle('{revalidate_skills: true}');
    await chat.turn([
      [load('a'), load('b')],
      [unload('a'), unload('b')],
    ]);
    expect(chat.session.state).toEqual({ [ACTIVE]: [], _adk_skill_meta_skills_agent: {} });
  });

  it('restates a skill that was edited, until it is loaded again', async () => {
    const chat = withLifecycle('{revalidate_skills: true}');
    await chat.turn([load('a')]);
    writeFiles(chat.folder, { 'a/SKILL.md': skillFile('a', 'A new body.') });
    await chat.turn([load('a')]);
    expect(chat.requests.map(({ system }) => system.includes('A new body.'))).toEqual([false, false, true, false]);
  });
});
