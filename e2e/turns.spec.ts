import { readFile } from 'node:fs/promises';
import path from 'node:path';
import Sqlite from 'libsql';
import { DATABASE_FILE } from '@/lib/sessions/database-file';
import { expect, skillFile, test } from './support/fixtures';
import { call, heldReply, inOrder, say } from './support/scripted';
import { Workbench } from './support/workbench';

const TIDES = { 'tides/SKILL.md': skillFile('tides', 'Gives tide times. Use for tides.') };
const runScript = (file_path: string) => call('run_skill_script', { skill_name: 'tides', file_path });

test('a turn streams to two tabs, outlives a reload, and then runs the queue', async ({ start, page, context }) => {
  const held = heldReply('High water is **at');
  const { ui } = await start({ files: TIDES, gemini: inOrder(held.reply, say('Second answer')) });
  await ui.send('When is high water?');
  await expect(ui.turn(1)).toContainText('High water is');
  await ui.send('And low water?');
  await ui.message.fill('Half a thought');

  await page.reload();
  await expect(ui.message).toHaveValue('Half a thought');
  const other = new Workbench(await context.newPage());
  await other.page.goto(page.url());
  for (const tab of [ui, other]) {
    await expect(tab.turn(1)).toContainText('High water is **at');
    await expect(tab.page.getByRole('group', { name: 'Queued prompts' })).toContainText('And low water?');
  }

  held.finish(' noon**.');
  for (const tab of [ui, other]) {
    await expect(tab.turn(1).locator('.markdown')).toHaveText('High water is at noon.');
    await expect(tab.turn(2)).toContainText('Second answer');
  }
});

test('Stop ends a script whose output shows live, and gives the queue back', async ({ start }) => {
  const files = { ...TIDES, 'tides/scripts/slow.sh': 'echo sounding the channel\nsleep 600\n' };
  const { ui } = await start({ files, gemini: inOrder(runScript('slow.sh')) });
  await ui.send('Sound it');
  await expect(ui.rows('Steps', 'run_skill_script')).toContainText('sounding the channel');
  await ui.send('Waiting prompt');
  await expect(ui.chat).toContainText('queued');
  await ui.button('Stop').click();
  await expect(ui.turn(1)).toContainText(/stopped slow.sh.*Stopped/s);
  await expect(ui.message).toHaveValue('Waiting prompt');
  await ui.button('Retry').click();
  await expect(ui.turn(2)).toContainText(/Sound it.*Done\./s);
});

test('the chat stays at the end of a streaming reply while the draft grows', async ({ start }) => {
  const held = heldReply(`${'Ebb and flow.\n\n'.repeat(60)}Midway\n\n`);
  const { ui } = await start({ files: TIDES, gemini: inOrder(held.reply) });
  await ui.send('Go');
  await expect(ui.turn(1).getByText('Midway')).toBeInViewport();
  await ui.message.fill('line\n'.repeat(8));
  await expect(ui.turn(1).getByText('Midway')).toBeInViewport();
  held.finish(`${'Ebb and flow.\n\n'.repeat(60)}The end`);
  await expect(ui.turn(1).getByText('The end')).toBeInViewport();
});

test('a stopped reply keeps the text that had come', async ({ start }) => {
  const { ui } = await start({ files: TIDES, gemini: inOrder(heldReply('So far so good').reply) });
  await ui.send('Go');
  await expect(ui.turn(1)).toContainText('So far so good');
  await ui.message.press('Escape');
  await expect(ui.turn(1)).toContainText(/So far so good.*Stopped/s);
});

test('a lost server is announced, loses no draft, and is picked up again', async ({ start, page }) => {
  const { ui, crash } = await start({ files: TIDES, gemini: inOrder(heldReply('Begun').reply) });
  await ui.send('First');
  await expect(ui.turn(1)).toContainText('Begun');
  const restart = await crash();
  await expect(page.getByText('The connection to Skillyard is lost')).toBeVisible();
  await ui.send('Do not lose me');
  await expect(page.getByText('The server does not answer')).toBeVisible();
  await expect(ui.message).toHaveValue('Do not lose me');

  await restart();
  await expect(ui.turn(1)).toContainText('Interrupted');
  await expect(page.getByText('The connection to Skillyard is lost')).toBeHidden();
  await ui.button('Send').click();
  await expect(ui.turn(2)).toContainText('Done.');
});

test('a turn that cannot be stored says why, and the chat goes on once it can', async ({ start }) => {
  const held = heldReply('Begun');
  const { ui, folder } = await start({ files: TIDES, gemini: inOrder(held.reply) });
  await ui.send('First');
  await expect(ui.turn(1)).toContainText('Begun');
  const database = new Sqlite(path.join(folder, '../home', DATABASE_FILE));
  database.exec("CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'the disk is full'); END");
  held.finish('.');
  await expect(ui.chat.getByRole('alert')).toHaveText(/could not be stored.*the disk is full/);
  await expect(ui.chat.getByRole('status')).toHaveText('The turn ended early.');

  database.exec('DROP TRIGGER full');
  database.close();
  await ui.ask('Second', 2);
  await expect(ui.chat.getByRole('alert')).toBeHidden();
  await expect(ui.turn(1)).toContainText('the disk is full');
});

test('a hidden tab lets go of its stream, and catches up when shown', async ({ start, page }) => {
  const held = heldReply('Before. ');
  const { ui } = await start({ files: TIDES, gemini: inOrder(held.reply) });
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await ui.send('Go');
  await expect(ui.turn(1)).toContainText('Before.');
  const closed = page.waitForEvent('requestfailed', (request) => request.url().includes('/live?user='));
  await setHidden(true);
  await closed;
  held.finish('After.');
  await setHidden(false);
  await expect(ui.turn(1).locator('.markdown')).toHaveText('Before. After.');
});

test('files that a script makes can be seen and downloaded', async ({ start, page }) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>';
  const script = `import sys\nopen('tide.svg', 'w').write('${svg}')\nprint('drawn')\nprint('old API', file=sys.stderr)\n`;
  const files = { ...TIDES, 'tides/scripts/draw.py': script };
  const { ui } = await start({ files, gemini: inOrder(runScript('draw.py')) });
  await ui.ask('Draw it');
  await expect(ui.turn(1).getByRole('img', { name: 'tide.svg' })).toHaveJSProperty('naturalWidth', 40);
  const download = page.waitForEvent('download');
  await ui.turn(1).getByRole('button', { name: 'Download tide.svg' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe(svg);

  await ui.rows('Steps', 'run_skill_script').click();
  await expect(ui.inspector).toContainText(/Error stream · not shown to the model.*old API/);
});

test('what a model says stays text', async ({ start, page }) => {
  const hostile = (url: string) =>
    [
      `<img src="${url}/tag" onerror="document.title='run'"><script>document.title='run'</script>`,
      `![secret](${url}/image) [click](javascript:document.title='run') [inside](/api/status)`,
      '\x1b[31mred\x1b[0m and **bold**',
    ].join('\n\n');
  const { ui, mock } = await start({ files: TIDES, gemini: () => say(hostile(mock.url)) });
  const fetched: string[] = [];
  page.on('request', (request) => request.url().startsWith(mock.url) && fetched.push(request.url()));
  await ui.ask('<b>Hello</b>');

  const turn = ui.turn(1);
  await expect(turn.locator('strong')).toHaveText('bold');
  await expect(turn).toContainText('<b>Hello</b>');
  await expect(turn).toContainText('<script>');
  await expect(turn).toContainText('\\x1b[31mred');
  await expect(turn.locator('img, script, b')).toHaveCount(0);
  await expect(turn.getByRole('link')).toHaveText(['[Image: secret]']);
  await expect(page).toHaveTitle('Skillyard');
  expect(fetched).toEqual([]);
});

test('the request says which placeholders of the instruction had no value', async ({ start }) => {
  const { ui } = await start({ files: { 'agent.yaml': 'instruction: Greet {skipper}.' } });
  await ui.ask('Hello');
  await ui.openTab('Request');
  await expect(ui.inspector).toContainText('The state had no value for {skipper}');
});
