import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { MCP_SERVER } from '@/test/mcp-server.mjs';
import { startPackageIndex } from '@/test/package-index';
import { expectAccessible } from './support/axe';
import { expect, skillFile, test } from './support/fixtures';
import { call, inOrder, say } from './support/scripted';

const TINYCHART = `
def bars(rows):
    shapes = ''.join(f'<rect y="{n * 30}" width="{int(size) * 8}" height="22" fill="teal"/>' for n, (_, size) in enumerate(rows))
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="320" height="{len(rows) * 30}">{shapes}</svg>'
`;
const DRAW = `# /// script
# dependencies = ["tinychart"]
# ///
import csv, sys, tinychart
rows = list(csv.reader(open(sys.argv[1])))[1:]
open('chart.svg', 'w').write(tinychart.bars(rows))
print(len(rows), 'bars')
`;
const CSV = {
  name: 'boats.csv',
  mimeType: 'text/csv',
  buffer: Buffer.from('\uFEFFport,boats\r\n"Wick, north",10\r\nOban,25\r\nUig,40\r\n'),
};
const load = (skill_name: string) => call('load_skill', { skill_name });
const script = (skill_name: string, file_path: string, args: string[] = []) =>
  call('run_skill_script', { skill_name, file_path, args });

test('attaches a CSV, approves a dependency, and sees the chart that the skill drew', async ({ start, page }) => {
  const index = await startPackageIndex({ tinychart: TINYCHART });
  const draw = script('charts', 'scripts/draw.py', ['boats.csv']);
  const { ui } = await start({
    files: { 'charts/SKILL.md': skillFile('charts', 'Draws charts.'), 'charts/scripts/draw.py': DRAW },
    gemini: inOrder(load('charts'), draw, say('A package is missing.'), draw, say('Here is the chart.')),
    variables: index.variables,
    needsOsSandbox: true,
  });
  await page.getByLabel('Files to attach').setInputFiles(CSV);
  await ui.ask('Chart this.');
  await expect(ui.chat).toContainText('charts needs the Python package tinychart, because scripts/draw.py lists it');
  expect(index.requests).toEqual([]);
  await expectAccessible(page);

  await ui.button('Install').click();
  await ui.button('Ask again').click({ timeout: 60_000 });
  await expect(ui.turn(2).getByRole('img', { name: 'chart.svg' })).toHaveJSProperty('naturalHeight', 90);
  index.close();

  await ui.turn(1).getByRole('button', { name: 'Preview boats.csv' }).click();
  await expect(ui.dialog.getByRole('columnheader')).toHaveText(['port', 'boats']);
  await expect(ui.dialog.getByRole('cell').first()).toHaveText('Wick, north');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await ui.rows('Steps', 'scripts/draw.py').last().click();
  await ui.button('Run with other arguments').click();
  await expect(ui.dialog.getByLabel('Arguments')).toHaveValue('boats.csv');
  await ui.dialog
    .getByLabel('Files to attach')
    .setInputFiles({ ...CSV, name: 'one boat.csv', buffer: Buffer.from('a,b\nWick,1') });
  await ui.dialog.getByLabel('Arguments').fill("'one boat.csv'");
  await page.setViewportSize({ width: 390, height: 800 });
  await ui.dialog.getByLabel('Arguments').press('Enter');
  await expect(ui.dialog.getByRole('img', { name: 'chart.svg' })).toHaveJSProperty('naturalHeight', 30);
  await expectAccessible(page);
});

test('turns on what a skill needs with one click each, and keeps the comments in agent.yaml', async ({
  start,
  page,
}) => {
  const { ui, folder } = await start({
    files: {
      'agent.yaml': `# Mine.\nmcp_servers:\n  - ${JSON.stringify({ name: 'tides', command: process.execPath, args: [MCP_SERVER, 'started'] })}\n`,
      'shop/SKILL.md': skillFile('shop', 'Shops.', '```bash\nunzip order.zip\n```'),
      'shop/scripts/order.py': "import os, urllib.request\nprint('key', os.environ.get('SHOP_KEY'))",
    },
    gemini: inOrder(load('shop'), say('Loaded.'), call('Execute', { command: 'python3 skills/shop/scripts/order.py' })),
    needsOsSandbox: true,
  });
  await ui.ask('Shop.');
  await page.setViewportSize({ width: 1440, height: 600 });
  await expect(ui.chat).toContainText('4 things are needed');
  await expect(page.getByRole('group', { name: 'What this chat needs' })).toHaveCSS('mask-image', /gradient/);
  await ui.button('Turn on').press('Enter');
  await expect(page.getByRole('group', { name: 'What this chat needs' })).toBeFocused();
  await ui.button('Allow').click();
  await ui.button('Add it').click();
  await page.getByLabel('Value of SHOP_KEY').fill('shop-secret-1');
  await page.getByLabel('Value of SHOP_KEY').press('Enter');
  expect(existsSync(`${folder}/started`)).toBe(false);
  await ui.button('Approve').click();
  await expect(ui.button('Ask again')).toBeVisible();
  await expect(page.getByRole('group', { name: 'What this chat needs' })).toHaveCSS('mask-image', 'none');
  await ui.button('Ask again').click();
  await ui.turn(2).getByRole('button', { name: 'ran order.py' }).click();
  await expect(ui.turn(2)).toContainText('key [secret:SHOP_KEY]');
  expect(readFileSync(`${folder}/agent.yaml`, 'utf8')).toMatch(/^# Mine\..*environment_tools: true/s);
  expect(existsSync(`${folder}/started`)).toBe(true);

  await ui.button('Access: network, 1 secret, 1 server').click();
  await expectAccessible(page);
  await ui.button('Forget SHOP_KEY').click();
  await ui.dialog.getByRole('switch', { name: 'Network' }).click();
  await page.keyboard.press('Escape');
  await expect(ui.button('Access: 1 server')).toBeVisible();
});

test('previews Markdown, and HTML that can reach neither the workbench nor the network', async ({ start, page }) => {
  let visits = 0;
  const server = createServer((_request, response) => response.end(String(++visits)));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}/`;
  const content = `<h1>Report</h1><img src="${url}"><button onclick="location='${url}'">Leave</button>
    <script>let seen = 'shut'; try { seen = top.document.title } catch {} fetch('${url}').catch(() => document.querySelector('h1').append(' ' + seen))</script>`;
  const { ui } = await start({
    files: { 'agent.yaml': 'environment_tools: true' },
    gemini: inOrder(
      call('WriteFile', { path: 'r.html', content }),
      call('WriteFile', { path: 'r.md', content: '**Tides**' }),
    ),
  });
  await ui.ask('Write.');
  await ui.chat.getByRole('button', { name: 'Preview r.md' }).click();
  await expect(ui.dialog.locator('strong')).toHaveText('Tides');
  await page.keyboard.press('Escape');
  await ui.chat.getByRole('button', { name: 'Preview r.html' }).click();
  const frame = ui.dialog.frameLocator('iframe').frameLocator('iframe');
  await expect(frame.getByRole('heading')).toHaveText('Report');
  await ui.dialog.getByRole('switch', { name: 'Run its scripts' }).click();
  await expect(frame.getByRole('heading')).toHaveText('Report shut');
  await frame.getByRole('button').click();
  await expect(frame.getByRole('heading', { name: 'Report shut' })).toBeHidden();
  server.close();
  expect(visits).toBe(0);
});
