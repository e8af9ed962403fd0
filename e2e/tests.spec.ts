import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { expectAccessible } from './support/axe';
import { expect, skillFile, test } from './support/fixtures';
import { call, inOrder, say } from './support/scripted';

const SCRIPT = 'tides/scripts/window.py';
const files = {
  'tides/SKILL.md': skillFile('tides', 'Finds when a boat can leave a port.', 'Run scripts/window.py.'),
  'tides/references/locks.md': 'No locks.',
  [SCRIPT]: 'import sys\nprint(sys.argv[1], "opens")\nprint("04:20 to 08:05")\n',
  'knots/SKILL.md': skillFile('knots', 'Ties knots.'),
};

const leaving = (port: string) => [
  call('load_skill', { skill_name: 'tides' }),
  call('run_skill_script', { skill_name: 'tides', file_path: 'scripts/window.py', args: [port] }),
  say(`Leave ${port} at 04:20.`),
];

test('a chat is saved, goes red on an edit, and green once the change is accepted', async ({ start, page }) => {
  const gemini = inOrder(
    ...leaving('Wick'),
    ...leaving('Oban'),
    say('Hello.'),
    ...leaving('Wick').with(2, say('At 04:45.')),
  );
  const { ui, write, folder } = await start({ files, gemini });
  const footer = page.getByRole('contentinfo');
  for (const prompt of ['Leave Wick', 'Leave Oban', 'Hello']) {
    await ui.ask(prompt);
    await ui.button('Save as test').click();
    await expect(page.getByText(`Saved as tests/${prompt.toLowerCase().replace(' ', '-')}.json`)).toBeVisible();
    await ui.button('New chat').click();
  }
  await expect(footer).toContainText('3 of 3 tests pass');

  await write(SCRIPT, files[SCRIPT].replace('04:20', '04:45'));
  await footer.getByText('2 of 3 tests differ').click();
  const pane = ui.pane('Test');
  await expect(pane).toContainText('window.py prints something else');
  await expect(pane).toContainText('Step 2 of 3, field stdout');
  await expect(pane.getByRole('deletion')).toHaveText('20');
  await expect(pane.getByRole('insertion')).toHaveText('45');
  await expect(ui.rows('Steps')).toHaveText([/Turn 1/, /same/, /differs/, /recorded/]);
  await footer.getByText('2 of 3 tests differ').click();
  await expect(ui.rows('Steps', 'differs')).toHaveAttribute('aria-selected', 'true');
  await expect(page).toHaveURL(/file=[^&]*window\.py/);
  await expect(ui.pane('Sidebar')).toContainText('2 of 4 files');
  await ui.button(/No test touches/).click();
  await expect(ui.pane('Sidebar')).toContainText('tides/references/locks.md');
  await expectAccessible(page);

  await ui.button('Accept in 2 tests').click();
  await expect(footer).toContainText('3 of 3 tests pass');
  await expect(pane).toContainText('They still say “04:20”');
  expect(await readFile(path.join(folder, 'tests/leave-wick.json'), 'utf8')).toContain('04:45 to 08:05');
  await expectAccessible(page);

  await ui.rows('Tests', 'leave-wick').click();
  await write('agent.yaml', 'instruction: Be brief.');
  await expect(pane).toContainText('recorded under another system instruction');
  await ui.button('Record again').click();
  await ui.answered();
  await ui.button('Replace the test').click();
  await expect(pane).toContainText('At 04:45.');
  await expect(pane).not.toContainText('another system instruction');
  expect(await readdir(path.join(folder, 'tests'))).toHaveLength(3);
});

const event = (author: string, role: string, part: object) => ({ author, content: { role, parts: [part] } });
const exchange = (name: string, args: object, response: object) => [
  event('harbour', 'model', { function_call: { name, args } }),
  event('harbour', 'user', { function_response: { name, response } }),
];
const frontmatter = {
  name: 'winds',
  description: 'Tells the wind.',
  license: null,
  compatibility: null,
  allowed_tools: null,
  metadata: { adk_additional_tools: ['get_wind'] },
};
const [load, loaded] = exchange(
  'load_skill',
  { skill_name: 'winds' },
  { skill_name: 'winds', instructions: 'Call get_wind.', frontmatter },
);
const TRACE = JSON.stringify(
  {
    events: [
      event('user', 'user', { text: 'How is the wind?' }),
      load,
      { ...loaded, actions: { state_delta: { _adk_activated_skill_harbour: ['winds'] } } },
      ...exchange('get_wind', { port: 'Wick' }, { result: 'Force 4' }),
      event('harbour', 'model', { text: 'A moderate breeze.' }),
    ],
  },
  null,
  2,
);

test('a dropped trace is scrubbed, replayed alone, and made into a workspace', async ({ start, page }) => {
  const { ui } = await start({ files });
  const drop = async (name: string, text: string) => {
    const dataTransfer = await page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    for (const type of ['dragenter', 'dragover', 'drop']) await ui.chat.dispatchEvent(type, { dataTransfer });
  };
  await drop('cut.json', TRACE.slice(0, 200));
  await expect(page.getByText(/cut\.json is cut short: it ends at line \d+, column \d+/)).toBeVisible();

  await drop('wind.json', TRACE);
  await expect(ui.turn(1)).toContainText('A moderate breeze.');
  await expect(ui.chat).toContainText('wind.json has no workspace');
  await expect(ui.message).toBeHidden();
  await page.getByRole('slider', { name: 'Step' }).fill('2');
  await expect(ui.inspector).toContainText('Force 4');
  await ui.button('Previous step').click();
  await expect(ui.inspector).toContainText('Call get_wind.');
  await ui.button('Play').click();
  await expect(ui.pane('Timeline')).toContainText('Step 3 of 3');
  await expect(ui.button('Play')).toBeVisible();
  await expectAccessible(page);

  await ui.button('Replay it alone').click();
  await expect(ui.pane('Test')).toContainText('stood in for the skill winds, the tool get_wind');
  await ui.button('Make a workspace from it').click();
  await expect(page.getByRole('combobox', { name: 'Workspace', exact: true })).toHaveValue('wind');
  await expect(page.getByRole('contentinfo')).toContainText('1 test not run');
  await ui.rows('Tests', 'wind').click();
  await expect(ui.pane('Test')).toContainText('stood in for the tool get_wind.');

  await ui.button('Write get_wind.py').click();
  await page.getByText('This script has not been written yet').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText('print("Force 4")');
  await expect(page.getByRole('contentinfo')).toContainText('1 of 1 test passes');
});

test('a trace that is given a workspace without its skill fails there', async ({ start, page }) => {
  const { ui } = await start({ files: { ...files, 'agent.yaml': 'name: harbour' } });
  await ui.openTab('Tests');
  await ui
    .pane('Sidebar')
    .locator('input[type=file]')
    .setInputFiles({ name: 'wind.json', mimeType: 'application/json', buffer: Buffer.from(TRACE) });
  await page.getByRole('combobox', { name: 'Pick a workspace' }).selectOption('yard');
  await ui.button('Replay it here').click();
  await expect(ui.pane('Test')).toContainText('The skill winds is missing');
  await expect(ui.button('Accept')).toBeHidden();
});
