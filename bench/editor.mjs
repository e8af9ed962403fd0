// Times the editor in a browser, in a workspace of many skills: node bench/editor.mjs [skills]. Build first.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import { findBrowser } from '../scripts/find-browser.mjs';

const skills = Number(process.argv[2] ?? 1000);
const root = mkdtempSync(join(tmpdir(), 'skillyard-bench-'));

function writeSkill(folder, name) {
  const steps = Array.from(
    { length: 200 },
    (_, line) => `${line + 1}. Check item ${line} against references/${line % 3}.md.`,
  );
  const description = `Use when someone asks about ${name}. ${'It knows the harbour well. '.repeat(10)}`;
  const files = { 'SKILL.md': `---\nname: ${name}\ndescription: ${description}\n---\n${steps.join('\n')}\n` };
  for (const number of [0, 1, 2]) files[`references/${number}.md`] = 'A fact.\n'.repeat(100);
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, folder, name, file)), { recursive: true });
    writeFileSync(join(root, folder, name, file), text);
  }
}

function report(what, values, unit = 'ms') {
  const sorted = values.toSorted((a, b) => a - b);
  console.log(
    `${what}: median ${Math.round(sorted[sorted.length >> 1])} ${unit}, most ${Math.round(sorted.at(-1))} ${unit}`,
  );
}

/** From a key going down to the frame after the one in which `selector` has come or gone. */
async function timeKey(page, key, selector) {
  await page.evaluate((selector) => {
    const before = !!document.querySelector(selector);
    window.timed = new Promise((resolve) => {
      const watch = ({ timeStamp }) => {
        const check = () => {
          if (!!document.querySelector(selector) === before) requestAnimationFrame(check);
          else setTimeout(() => resolve(performance.now() - timeStamp));
        };
        requestAnimationFrame(check);
      };
      addEventListener('keydown', watch, { once: true, capture: true });
    });
  }, selector);
  await page.keyboard.press(key);
  return page.evaluate(() => window.timed);
}

async function timeKeys(page, keys, selector) {
  const times = [];
  for (let round = 0; round < 20; round++) for (const key of keys) times.push(await timeKey(page, key, selector));
  return times;
}

async function measure(page, url) {
  await page.goto(url);
  await page.getByRole('searchbox', { name: 'Filter skills' }).fill('skill-1');
  report('Keystroke to filtered list', await timeKeys(page, ['q', 'Backspace'], '[role=tree][aria-label=Skills]'));

  await page.getByRole('treeitem').first().getByText('skill-1', { exact: true }).click();
  let start = performance.now();
  await page.getByRole('treeitem', { name: 'SKILL.md' }).click();
  await page.locator('.view-line').first().click();
  report('First opening of the editor', [performance.now() - start]);
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('Then read references/0.md');
  await page.waitForTimeout(2000);
  report('Keystroke to diagnostic', await timeKeys(page, ['x', 'Backspace'], '[aria-label="Problem in this file"]'));
  await page.waitForTimeout(2000);

  const [times, sizes] = [[], []];
  for (let round = 0; round < 8; round++) {
    await page.evaluate(() => performance.clearResourceTimings());
    await page.keyboard.insertText(' more');
    await page.waitForTimeout(2000);
    const requests = await page.evaluate(() => performance.getEntriesByType('resource').map((each) => each.toJSON()));
    times.push(requests.find(({ name }) => /\/file\?path=[^&]*$/.test(name)).duration);
    sizes.push(requests.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0) / 1000);
    if (round === 0)
      console.log(
        requests.map(({ name, duration }) => `  ${new URL(name).pathname} ${Math.round(duration)} ms`).join('\n'),
      );
  }
  report('A save', times);
  report('Fetched after a save', sizes, 'KB');

  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(root, 'desktop', 'dropped')], dragOperationsMask: 1 };
  start = performance.now();
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 100, y: 400, data });
  await page.getByRole('button', { name: 'Import 1 skill' }).press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await page.getByRole('textbox', { name: 'Message' }).fill('Tell me about dropped');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Run again' }).waitFor();
  report("Drop to the simulator's answer", [performance.now() - start]);
}

for (let number = 0; number < skills; number++) writeSkill('yard', `skill-${number}`);
writeSkill('desktop', 'dropped');
const command = ['dist/skillyard.js', join(root, 'yard'), '--no-open', '--port', '0', '--model', 'simulator'];
const server = spawn(process.execPath, command, { env: { ...process.env, SKILLYARD_HOME: join(root, 'home') } });
const address = new Promise((resolve) =>
  server.stdout.on('data', (text) => /http:\S+/.test(text) && resolve(/http:\S+/.exec(text)[0])),
);
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(90_000);
  await measure(page, await address);
} finally {
  await browser.close();
  server.kill();
  rmSync(root, { recursive: true, force: true });
}
