import { expect, skillFile, test } from './support/fixtures';
import { call, inOrder } from './support/scripted';

const HARBOUR = {
  'tides/SKILL.md': skillFile('tides', 'Gives tide times. Use for tides.'),
  'fuel/SKILL.md': skillFile('fuel', 'Logs diesel. Use for fuel.'),
};

test('a skill is forced by keyboard, and marked as forced', async ({ start, page }) => {
  const { ui } = await start({ files: HARBOUR, gemini: inOrder() });
  await ui.message.fill('/');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/^\/fuel/, /^\/tides/]);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Anything');
  await expect(ui.message).toHaveValue('/tides Anything');
  await page.keyboard.press('Enter');
  await expect(ui.rows('Steps', 'load_skill')).toContainText('tidesforced');

  await ui.button('Run again').click();
  await expect(ui.turn(2)).toContainText('Anythingloaded tides (forced)');
});

test('a skill that is switched off leaves the catalogue, and the turn says that none loaded', async ({
  start,
  page,
}) => {
  const { ui } = await start({ files: HARBOUR });
  const saved = page.waitForResponse((response) => response.request().method() === 'PATCH');
  await page.getByRole('switch', { name: 'Offer tides' }).click();
  await saved;
  await page.reload();
  await expect(page.getByRole('switch', { name: 'Offer tides' })).not.toBeChecked();

  await ui.ask('What are the tide times?');
  await ui.button(/No skill loaded/).click();
  const catalogue = page.getByRole('group', { name: 'Catalogue' });
  await expect(catalogue).toContainText('Logs diesel');
  await expect(catalogue).not.toContainText('tides');

  await page.getByRole('tree', { name: 'Skills' }).press('End');
  await page.keyboard.press('Space');
  await expect(page.getByRole('switch', { name: 'Offer tides' })).toBeChecked();
});

test('broken and refused skills stay in the list, with the reason and its line', async ({ start, page }) => {
  const files = {
    ...HARBOUR,
    'radio/SKILL.md': 'No frontmatter here\n',
    'berths/SKILL.md': skillFile('berth-booking', 'Books a berth. Use for berths.'),
  };
  const { ui } = await start({ files });
  await expect(ui.rows('Skills', /^radio/)).toContainText(/1 error.*---/);
  await expect(ui.rows('Skills', /^berth-booking/)).toContainText('ADK refuses');
  await ui
    .rows('Skills', /^berth-booking/)
    .getByText('berth-booking', { exact: true })
    .click();
  await ui.rows('Skills', 'SKILL.md:2').click();
  await expect(ui.pane('File')).toContainText('name: berth-booking');

  await page.getByRole('searchbox', { name: 'Filter skills' }).fill('DIESEL');
  await expect(ui.rows('Skills')).toHaveText([/^fuel/]);

  await ui.button('2 problems').click();
  await ui.dialog.getByRole('treeitem', { name: 'radio/SKILL.md:1' }).click();
  await expect(ui.pane('File')).toContainText('No frontmatter here');
});

test('a mistake in agent.yaml shows with its line, and the prompt is kept until it is mended', async ({ start }) => {
  const { ui, write } = await start({
    files: { ...HARBOUR, 'agent.yaml': 'name: harbour\ntoolset:\n  executor: nope\n' },
  });
  await expect(ui.pane('Sidebar')).toContainText('agent.yaml:3');
  await ui.send('What are the tide times?');
  await expect(ui.page.getByRole('listitem').filter({ hasText: 'agent.yaml' })).toBeVisible();
  await expect(ui.message).toHaveValue('What are the tide times?');
  await ui.button('Open it').click();
  await expect(ui.page.getByRole('textbox', { name: /^Text of agent.yaml/ })).toBeFocused();

  await write('agent.yaml', 'name: harbour\n');
  await expect(ui.pane('Sidebar')).not.toContainText('agent.yaml');
  await ui.button('Send').click();
  await expect(ui.rows('Steps', '_adk_activated_skill_harbour')).toBeVisible();
  await ui.openTab('Chats');
  await expect(ui.rows('Chats')).toHaveCount(1);
});

test('an edit made elsewhere shows at once, and the chat offers to run again', async ({ start }) => {
  const { ui, write } = await start({ files: HARBOUR });
  await ui.ask('What are the tide times?');
  await ui.rows('Skills', 'SKILL.md').click();
  await write('tides/SKILL.md', skillFile('tides', 'Gives tide times. Use for tides.', 'Mind the sill.'));
  await expect(ui.pane('File')).toContainText('Mind the sill.');
  await expect(ui.chat).toContainText('This chat holds an older version of tides');

  await ui.button('Run again in a new chat').click();
  await expect(ui.chat).not.toContainText('older version');
  await ui.rows('Steps', 'load_skill').click();
  await expect(ui.inspector).toContainText('Mind the sill.');
});

test('the initial state is checked, and fills the next chat', async ({ start }) => {
  const greet =
    '---\nname: greet\ndescription: Use to greet.\nmetadata:\n  adk_inject_state: true\n---\nAhoy, {boat}.\n';
  const gemini = inOrder(call('load_skill', { skill_name: 'greet' }));
  const { ui } = await start({ files: { 'greet/SKILL.md': greet }, gemini });
  await ui.button('Initial state').click();
  await ui.dialog.getByRole('textbox').fill('{boat: Tern}');
  await ui.button('Save').click();
  await expect(ui.dialog.getByRole('alert')).toContainText('This is not JSON');
  await ui.dialog.getByRole('textbox').fill('{"boat": "Tern"}');
  await ui.button('Save').click();
  await expect(ui.button('Initial state')).toBeFocused();

  await ui.ask('Hello');
  await ui.rows('Steps', 'load_skill').click();
  await expect(ui.inspector).toContainText('Ahoy, Tern.');
});

test('an empty folder says what to do, and shows a skill as soon as there is one', async ({ start }) => {
  const { ui, write } = await start({ files: {} });
  await expect(ui.pane('Sidebar')).toContainText('No skills yet');
  await write('tides/SKILL.md', HARBOUR['tides/SKILL.md']);
  await expect(ui.rows('Skills')).toHaveText([/^tides/]);
});

test('among a thousand skills, the one that the chat loads comes into view', async ({ start }) => {
  const names = Array.from({ length: 1000 }, (_, n) => `job-${n}`);
  const files = Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillFile(name, 'Use for a job.')]));
  const { ui } = await start({ files });
  await ui.ask('/job-777 Go');
  await expect(ui.rows('Skills', /^job-777active/)).toBeInViewport();
  expect(await ui.rows('Skills').count()).toBeLessThan(60);
});
