import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { openSandbox } from '@/lib/sandbox/open-sandbox';
import { chatWith } from '@/test/mock-chat';
import { folderWith } from '@/test/workspace-folder';
import { simulator } from './simulator';

const sandbox = await openSandbox({ choice: 'auto' });
afterAll(() => sandbox.close());

function skill(name, description, body, files = {}, metadata = '{}') {
  return Object.fromEntries(
    Object.entries({
      'SKILL.md': `---\nname: ${name}\ndescription: ${description}\nmetadata: ${metadata}\n---\n${body}`,
      ...files,
    }).map(([file, content]) => [`${name}/${file}`, content]),
  );
}

function summary({ name, args: { skill_name, file_path, args, ...rest } }) {
  const given = args ?? (Object.keys(rest).length > 0 ? rest : undefined);
  return [
    name.replace('load_skill_resource', 'read').replace('run_skill_script', 'run'),
    file_path ?? skill_name,
    JSON.stringify(given),
  ]
    .filter(Boolean)
    .join(' ');
}

function chat(files) {
  const root = folderWith(files);
  const play = chatWith(simulator, root, sandbox);
  const ask = async (prompt) => {
    const { calls, answer } = await play(prompt);
    const all = calls.map(summary);
    return { all, steps: all.filter((call) => !/^(list_skills|load_skill )/.test(call)), answer };
  };
  return Object.assign(ask, { root });
}

const ECHO = 'echo "got $*"';
const TIDE_TOOL = `
additional_tools:
  - name: get_swell
    description: Wave height at a beach.
    parameters: {type: object, properties: {place: {type: string}}, required: [place]}
    returns: "2 m at {place}"
`;
const TIDES = skill(
  'tides',
  'Tide times, swell and harbour fees along the coast.',
  `Step 1: If harbour fees are requested, check 'references/fees.md'.
Step 2: If tide times are requested, run \`scripts/tide.sh --port <port>\`.
Step 3: If the swell is requested, use the get_swell tool.`,
  { 'references/fees.md': 'Mooring costs 12 a night.', 'scripts/tide.sh': ECHO },
  '{adk_additional_tools: [get_swell]}',
);
const tides = (toolset = '{}', more = {}) =>
  chat({ ...TIDES, ...more, 'agent.yaml': `toolset: ${toolset}${TIDE_TOOL}` });
const RUN_DOVER = 'run scripts/tide.sh {"port":"Dover"}';

describe('with each way to set up the toolset', () => {
  test('lists, loads, runs and quotes', async () => {
    const { all, answer } = await tides()('When is high tide in Dover?');
    expect(all).toEqual(['list_skills', 'load_skill tides', RUN_DOVER]);
    expect(answer).toContain('```text\ngot --port Dover\n```');
  });

  test('uses the prefix, and a catalogue in the instruction', async () => {
    const { all } = await tides('{tool_name_prefix: my_sea, discovery_mode: eager}')('How is the swell at Bude?');
    expect(all).toEqual(['my_sea_load_skill tides', 'my_sea_get_swell {"place":"Bude"}']);
  });

  test.each([
    ['{executor: none}', 'Tide times for Dover', '`run_skill_script` is not on offer'],
    ['{tool_filter: [list_skills]}', 'Tide times for Dover', '`load_skill` is not on offer'],
    ['{tool_filter: [load_skill]}', 'What are the harbour fees?', '`load_skill_resource` is not on offer'],
    ['{tool_filter: [load_skill]}', 'Swell at Bude', '`get_swell`, which is not on offer'],
  ])('with %s, says what it cannot do', async (toolset, prompt, expected) => {
    const { steps, answer } = await tides(toolset)(prompt);
    expect(steps).toEqual([]);
    expect(answer).toContain(expected);
  });

  test('reads the results of the environment executor', async () => {
    const { answer } = await tides('{executor: environment}', { 'tides/scripts/tide.sh': 'echo no chart >&2; exit 3' })(
      'Tide in Dover',
    );
    expect(answer).toMatch(/failed with exit code 3:\n\n```text\nno chart/);
  });

  test('searches the registry only when nothing local fits', async () => {
    const knots = Object.entries(skill('knots', 'How to tie a bowline and other knots.', 'Make a loop.'));
    const ask = tides('{registry: shelf}', Object.fromEntries(knots.map(([file, text]) => [`shelf/${file}`, text])));
    expect((await ask('How do I tie a bowline?')).all).toEqual([
      'list_skills',
      'search_skills {"query":"tie bowline"}',
      'load_skill knots',
    ]);
    expect((await ask('Tide in Dover')).steps).toEqual([RUN_DOVER]);
    expect((await ask('Bake me a cake')).answer).toContain('here or in the registry');
  });

  test('loads an expired skill again, also in the middle of a question', async () => {
    const ask = tides('{lifecycle: {default_mode: ephemeral}}');
    await ask('When is high tide?');
    expect((await ask('Dover')).all).toEqual(['load_skill tides', RUN_DOVER]);
  });

  test('loads a skill again when revalidation says that it changed', async () => {
    const ask = tides('{lifecycle: {revalidate_skills: true}}');
    await ask('Tide in Hull');
    writeFileSync(path.join(ask.root, 'tides/scripts/tide.sh'), 'echo new');
    expect((await ask('Tide in Dover')).all).toContain('load_skill tides');
  });
});

describe('in a conversation', () => {
  test.each([
    'Hi!',
    'Thanks',
    'What is the capital of France?',
    'Write a poem about the coast in winter',
    'What can you do?',
  ])('loads nothing for %j', async (prompt) => {
    const { all, answer } = await tides()(prompt);
    expect(all).toEqual(['list_skills']);
    expect(answer).toContain('- `tides`: Tide times');
  });

  test('keeps a loaded skill, unless the same is asked again', async () => {
    const ask = tides();
    await ask('Tide in Hull');
    expect((await ask('Tide in Dover')).all).toEqual(['list_skills', RUN_DOVER]);
    expect((await ask('Tide in Dover')).all).toEqual(['list_skills', 'load_skill tides', RUN_DOVER]);
  });

  test('follows a forced skill, whatever the prompt', async () => {
    const { all, answer } = await tides()('/tides hello');
    expect(all).toEqual(['load_skill tides']);
    expect(answer).toContain('for steps that do not match your words');
  });

  test.each([
    'Dover',
    'in Dover, please',
    "It's Dover.",
    'port=Dover',
    '"Dover"',
    'I am sailing from the marina in Dover',
  ])('asks for an argument, and takes %j', async (reply) => {
    const ask = tides();
    expect((await ask('When is high tide today?')).answer).toBe(
      'To run `scripts/tide.sh` from `tides`, I need `port`. What should it be?',
    );
    expect((await ask(reply)).all).toEqual([RUN_DOVER]);
  });

  test.each([
    ['never mind', []],
    ['What are the harbour fees?', ['read references/fees.md']],
    ['Tell me the harbour fees', ['read references/fees.md']],
    ['What is the capital of France?', []],
    ['/tides harbour fees', ['read references/fees.md']],
  ])('does not take %j for an answer', async (reply, steps) => {
    const ask = tides();
    await ask('When is high tide?');
    expect((await ask(reply)).steps).toEqual(steps);
  });

  test('carries a request on', async () => {
    const ask = tides();
    await ask('Tide in Hull');
    expect((await ask('And in Dover?')).steps).toEqual([RUN_DOVER]);
    expect((await ask('What about the swell?')).steps).toEqual(['get_swell {"place":"Dover"}']);
  });

  test('takes every step that the prompt asks for', async () => {
    expect((await tides()('Tide and swell in Dover')).steps).toEqual([RUN_DOVER, 'get_swell {"place":"Dover"}']);
  });

  test('streams exactly the text that it returns', async () => {
    let streamed = '';
    const { parts } = await simulator.generate(
      { system: '', tools: [], messages: [{ role: 'user', parts: [{ text: 'Hi' }] }] },
      { signal: new AbortController().signal, stream: true, onProgress: ({ text }) => (streamed += text) },
    );
    expect(parts).toEqual([{ text: streamed }]);
  });
});

describe('when something goes wrong', () => {
  test('stops at a failed script, and quotes the error', async () => {
    const { steps, answer } = await tides('{}', { 'tides/scripts/tide.sh': 'echo "no such port" >&2; exit 1' })(
      'Tide and swell in Dover',
    );
    expect(steps).toEqual([RUN_DOVER]);
    expect(answer).toContain('no such port');
  });

  test('reports a file that the skill lacks, after reading those that it has', async () => {
    const files = skill('knots', 'Tie knots.', 'Read references/gone.md and references/here.md.', {
      'references/here.md': 'Loop it.',
    });
    const { steps, answer } = await chat(files)('Tie a knot');
    expect(steps).toEqual(['read references/here.md', 'read references/gone.md']);
    expect(answer).toContain('RESOURCE_NOT_FOUND');
  });

  test('does not take a binary file for a prompt', async () => {
    const files = skill('knots', 'Tie knots.', 'Look at assets/knot.png, then read references/a.md.', {
      'assets/knot.png': Uint8Array.of(0x89, 0x50, 0xff),
      'references/a.md': 'Loop it.',
    });
    const { all, answer } = await chat(files)('Tie a knot');
    expect(all).toEqual(['list_skills', 'load_skill knots', 'read assets/knot.png', 'read references/a.md']);
    expect(answer).toContain('is a binary file');
  });
});

describe('with skills in other styles', () => {
  const workspace = {
    'agent.yaml': `
additional_tools:
  - name: find_order
    description: Looks up an order.
    parameters: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
    returns: {tracking_number: ZX81, status: shipped}
  - name: track_parcel
    description: Where a parcel is.
    parameters: {type: object, properties: {tracking_number: {type: string}}, required: [tracking_number]}
    returns: In the depot
  - name: getStockPrice
    description: The share price for a ticker.
    parameters: {type: object, properties: {ticker: {type: string}}, required: [ticker]}
    returns: 10
  - name: convert_currency
    description: Converts money.
    parameters:
      type: object
      properties: {amount: {type: number}, from_currency: {type: string}, to_currency: {type: string}}
      required: [amount, from_currency, to_currency]
    returns: 10
`,
    ...skill(
      'parcels',
      'Find out where an order or delivery is.',
      '1. Call `find_order`.\n2. Pass its tracking number to `track_parcel`.',
      {},
      '{adk_additional_tools: [find_order, track_parcel]}',
    ),
    ...skill(
      'markets',
      'Stock prices, and converting currency such as USD or EUR.',
      'Use your tools.',
      {},
      '{adk_additional_tools: [getStockPrice, convert_currency]}',
    ),
    ...skill(
      'unit-converter',
      'Convert lengths and weights between units, such as km, miles, kg and pounds.',
      '# Units\n\n## Usage\n\n```bash\npython3 {baseDir}/scripts/convert.py --value 3 \\\n  --from ft --to m --format json\n```\n\nFor the list of supported units, see [the table](references/units.md).',
      { 'scripts/convert.py': 'print(1)', 'references/units.md': 'km' },
    ),
    ...skill(
      'tip-calculator',
      'Split a restaurant bill and work out the tip.',
      'Run tip.py and report what it prints.',
      {
        'scripts/tip.py': `import argparse
p = argparse.ArgumentParser()
p.add_argument("--bill", type=float, required=True, help="Total (before tip)")
p.add_argument("-t", "--tip", type=float, default=15)
p.add_argument("--people", type=int, default=1)
p.add_argument("--round-up", action="store_true")
print(p.parse_args())`,
      },
    ),
    ...skill(
      'dice',
      'Roll dice or flip a coin.',
      '| Task | Command |\n|---|---|\n| Roll dice | `./scripts/roll.sh COUNT [SIDES]` |\n| Flip a coin | `bash scripts/flip.sh` |\n\nNever run `scripts/cheat.sh` to roll dice.',
      { 'scripts/roll.sh': ECHO, 'scripts/flip.sh': ECHO, 'scripts/cheat.sh': ECHO },
    ),
    ...skill(
      'hr-handbook',
      'Company policy on vacation, expenses and remote work.',
      '# Handbook\n\n## Vacation\n\nRead `references/leave.md`.\n\n## Expenses\n\nRead `references/money.md`.\nThen run `scripts/limit.sh --city CITY`.\n\n## Anything else\n\nOtherwise read `references/contacts.md`.',
      {
        'references/leave.md': 'a',
        'references/money.md': 'b',
        'references/contacts.md': 'c',
        'scripts/limit.sh': ECHO,
      },
    ),
    ...skill('slugify', 'Turn a title into a URL slug.', 'The work is done by `scripts/slug.sh`.', {
      'scripts/slug.sh': 'title="$1"\necho "$title" | awk \'{print $2}\'',
    }),
    ...skill(
      'todo',
      'Manage a todo list.',
      '## Commands\n\n```sh\n# Add a task\npython scripts/todo.py add "Buy milk"\n\n# Show what is left\npython scripts/todo.py list\n```',
      {
        'scripts/todo.py':
          'import argparse\np = argparse.ArgumentParser()\ns = p.add_subparsers()\na = s.add_parser("add")\na.add_argument("text")\ns.add_parser("list")\nprint(p.parse_args())',
      },
    ),
    ...skill(
      'statistics',
      'Mean and median of numbers.',
      '- Always read references/method.md first.\n- Run `python scripts/stats.py <numbers>...`\n- If the script fails, read references/help.md.',
      { 'scripts/stats.py': 'print(1)', 'references/method.md': 'a', 'references/help.md': 'b' },
    ),
    ...skill(
      'air-quality',
      'Air quality and pollen.',
      "Step 1: Check 'references/air.md' for the current air quality.\nStep 2: If the current pollen count is requested, run 'scripts/pollen.py' with the `city` argument.",
      {
        'references/air.md': 'a',
        'scripts/pollen.py':
          'import argparse\np = argparse.ArgumentParser()\np.add_argument("--city", default="Leeds")\nprint(p.parse_args())',
      },
    ),
    ...skill(
      'bmi',
      'Body mass index (BMI).',
      'When given a weight and a height:\n\n- run `scripts/bmi.sh --weight <kg> --height <cm>`\n- explain it with `references/ranges.md`',
      { 'scripts/bmi.sh': ECHO, 'references/ranges.md': 'a' },
    ),
    ...skill(
      'days-between',
      'Count the days between two dates.',
      'Run `python3 scripts/days.py --start YYYY-MM-DD --end YYYY-MM-DD`.',
      { 'scripts/days.py': 'print(1)' },
    ),
    ...skill('tianqi', '查询城市的天气预报', '运行 `bash scripts/q.sh --city <城市>`', { 'scripts/q.sh': ECHO }),
  };

  test.each([
    ['Where is my order A-1042?', ['find_order {"order_id":"A-1042"}', 'track_parcel {"tracking_number":"ZX81"}']],
    ['What is the stock price of GOOG?', ['getStockPrice {"ticker":"GOOG"}']],
    ['Convert 1,200.50 USD to EUR', ['convert_currency {"amount":1200.5,"from_currency":"USD","to_currency":"EUR"}']],
    ['Convert 5 km to miles', ['run scripts/convert.py {"value":"5","from":"km","to":"miles","format":"json"}']],
    [
      'How many pounds are in 70kg?',
      ['run scripts/convert.py {"value":"70","from":"kg","to":"pounds","format":"json"}'],
    ],
    ['Which units are supported?', ['read references/units.md']],
    [
      'Split a $84.50 bill between four people with a 20% tip',
      ['read scripts/tip.py', 'run scripts/tip.py {"bill":"84.50","tip":"20","people":"4"}'],
    ],
    ['Tip on 60, and round up', ['read scripts/tip.py', 'run scripts/tip.py ["--bill","60","--round-up"]']],
    ['Roll 3 dice with 20 sides', ['run scripts/roll.sh ["3","20"]']],
    ['Flip a coin', ['run scripts/flip.sh']],
    ['How much vacation do I get?', ['read references/leave.md']],
    [
      'what are the rules on expenses in new york?',
      ['read references/money.md', 'run scripts/limit.sh {"city":"new york"}'],
    ],
    ['What is the remote work policy?', ['read references/contacts.md']],
    [
      'Make a slug from "Hello, World: Part 2"',
      ['read scripts/slug.sh', 'run scripts/slug.sh ["Hello, World: Part 2"]'],
    ],
    ['Add "Call the bank" to my todo list', ['read scripts/todo.py', 'run scripts/todo.py ["add","Call the bank"]']],
    ['What is left on my todo list?', ['read scripts/todo.py', 'run scripts/todo.py ["list"]']],
    ['Median of 3, 9.5, -2 and 14', ['read references/method.md', 'run scripts/stats.py ["3","9.5","-2","14"]']],
    ['What is the current air quality in York?', ['read references/air.md']],
    [
      'Pollen in São Paulo today?',
      ['read references/air.md', 'read scripts/pollen.py', 'run scripts/pollen.py {"city":"São Paulo"}'],
    ],
    ['My BMI at 180 cm and 75 kg?', ['run scripts/bmi.sh {"weight":"75","height":"180"}', 'read references/ranges.md']],
    ['Days between 2026-01-05 and 2026-03-01?', ['run scripts/days.py {"start":"2026-01-05","end":"2026-03-01"}']],
    ['查询“北京”的天气', ['run scripts/q.sh {"city":"北京"}']],
  ])('%s', async (prompt, expected) => {
    expect((await chat(workspace)(prompt)).steps).toEqual(expected);
  });

  test('asks for one value after another, and never uses those of an example', async () => {
    const ask = chat(workspace);
    expect((await ask('Convert a length')).answer).toContain(
      'I need `value` (such as `3`), and after that `from` and `to`',
    );
    expect((await ask('lots')).answer).toContain('I need `value`');
    expect((await ask('12')).answer).toContain('I need `from`');
    expect((await ask('km to miles')).steps).toEqual([
      'run scripts/convert.py {"value":"12","from":"km","to":"miles","format":"json"}',
    ]);
  });
});

test.each([
  ['Run `scripts/a.sh`. Run `scripts/b.sh`.', ['run scripts/a.sh', 'run scripts/b.sh']],
  ['- Run `bash scripts/a.sh`\n- Run `bash scripts/b.sh`', ['run scripts/a.sh', 'run scripts/b.sh']],
  ['Run `scripts/a.sh` to list the sails. Run `scripts/b.sh` to list the ropes.', ['run scripts/b.sh']],
])('takes orders without a purpose for steps, and those with one for a menu: %j', async (body, steps) => {
  const scripts = { 'scripts/a.sh': 'echo a', 'scripts/b.sh': 'echo b' };
  const ask = chat(skill('rigging', 'Inspects the rigging of a boat.', body, scripts));
  const taken = (await ask('Inspect the ropes of my rigging')).steps;
  expect(taken.filter((step) => step.startsWith('run'))).toEqual(steps);
});
