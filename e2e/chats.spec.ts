import { readFile } from 'node:fs/promises';
import { expect, test } from './support/fixtures';
import { inOrder, say } from './support/scripted';

test('chats are listed, searched, renamed, downloaded and deleted', async ({ start, page }) => {
  const { ui } = await start({ gemini: inOrder(say('A word on barnacles')) });
  await ui.openTab('Chats');
  await expect(ui.pane('Sidebar')).toContainText('No chats yet');
  await ui.ask('First question');
  await ui.button('New chat').click();
  await ui.ask('Second question');
  await expect(ui.rows('Chats')).toHaveText([/^Second question/, /^First question/]);

  await page.getByRole('searchbox', { name: 'Search chats' }).fill('barnacles');
  await expect(ui.rows('Chats')).toHaveText([/^First question/]);
  await ui.rows('Chats').getByText('First question').click();
  await expect(ui.turn(1)).toContainText('barnacles');

  await page.keyboard.press('F2');
  await ui.dialog.getByLabel('Title').fill('Hull care');
  await page.keyboard.press('Enter');
  await expect(ui.rows('Chats')).toHaveText([/^Hull care/]);

  const download = page.waitForEvent('download');
  await ui.button('Download').click();
  const { events } = JSON.parse(await readFile(await (await download).path(), 'utf8'));
  expect(events.map(({ content }) => content.parts[0].text)).toEqual(['First question', 'A word on barnacles']);

  const address = page.url();
  await ui.button('Delete').click();
  await ui.dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(ui.pane('Sidebar')).toContainText('No chat matches');
  await expect(ui.turn(1)).toBeHidden();
  await page.goto(address);
  await expect(ui.chat).toContainText('This chat is not here');
});

test('a long chat made elsewhere opens at its end, and draws only what is in view', async ({
  start,
  page,
  request,
}) => {
  const { ui, url } = await start({ files: {} });
  const events = Array.from({ length: 500 }, (_, n) =>
    [
      ['user', 'user', { text: `Question ${n + 1}` }],
      ['agent', 'model', { functionCall: { id: `fc-${n}`, name: 'load_skill', args: { skill_name: 'tides' } } }],
      ['agent', 'user', { functionResponse: { id: `fc-${n}`, name: 'load_skill', response: { instructions: 'Go' } } }],
      ['agent', 'model', { text: `Answer ${n + 1}` }],
    ].map(([author, role, part], k) => ({
      id: `e-${n * 4 + k}`,
      invocationId: `i-${n}`,
      author,
      content: { role, parts: [part] },
    })),
  ).flat();
  const { id } = await (await request.post(`${url}/apps/yard/users/robot/sessions`, { data: { events } })).json();
  await page.goto(`${url}/?workspace=yard&user=robot&chat=${id}`);

  await expect(ui.turn(500).getByText('Answer 500')).toBeInViewport();
  await expect(ui.rows('Steps', 'Answer 500')).toBeInViewport();
  expect(await page.getByRole('article').count()).toBeLessThan(20);
  expect(await ui.rows('Steps').count()).toBeLessThan(50);

  await page.getByRole('tree', { name: 'Steps' }).press('Home');
  await expect(ui.turn(1).getByText('Answer 1')).toBeInViewport();
  await page.keyboard.press('ArrowLeft');
  await expect(ui.rows('Steps').nth(1)).toContainText('Turn 2');
  await ui.openTab('Request');
  await expect(ui.inspector).toContainText('No request is on record');
});

test('an address that names no workspace or page leads back', async ({ start, page }) => {
  const { ui, url } = await start({ files: {} });
  await page.goto(`${url}/nowhere`);
  await expect(page.getByRole('link', { name: 'Open the workbench' })).toBeVisible();
  await page.goto(`${url}/?workspace=gone`);
  await ui.button('Open yard').click();
  await expect(ui.message).toBeVisible();
});

test('a chat that was made elsewhere and ends on a call is not shown as running', async ({ start, page }) => {
  const { ui, url } = await start();
  const events = [
    { author: 'user', content: { role: 'user', parts: [{ text: 'How is the wind?' }] } },
    { author: 'agent', content: { role: 'model', parts: [{ functionCall: { id: '1', name: 'get_wind', args: {} } }] } },
  ];
  const made = await page.request.post(`${url}/apps/samples/users/user/sessions`, { data: { events } });
  await page.goto(`${url}/?chat=${(await made.json()).id}`);
  await expect(ui.turn(1)).toContainText('no result from get_wind');
});
