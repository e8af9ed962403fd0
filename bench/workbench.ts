// What a person waits for in the page, by the page's own clock where it can be.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { drop } from '../e2e/support/editor';
import { inNewPage, launchBrowser, timeToShow } from './browser';
import { type LargeWorkspace, serveLarge } from './large-workspace';
import { zipOfSkills } from './many-skills';
import { scratch } from './scratch';
import { type Figures, median, repeat, timed } from './table';

/** From a key going down to the frame after the one in which `selector` has come or gone. */
async function timeKey(page: Page, key: string, selector: string): Promise<number> {
  const watch = await page.evaluateHandle((wanted) => {
    const before = !!document.querySelector(wanted);
    const done = new Promise<number>((resolve) => {
      const follow = ({ timeStamp }: Event): void => {
        const check = (): unknown =>
          !!document.querySelector(wanted) === before
            ? requestAnimationFrame(check)
            : setTimeout(() => resolve(performance.now() - timeStamp));
        requestAnimationFrame(check);
      };
      addEventListener('keydown', follow, { once: true, capture: true });
    });
    return { done };
  }, selector);
  await page.keyboard.press(key);
  return watch.evaluate(({ done }) => done);
}

async function timeTyping(page: Page, selector: string): Promise<number> {
  return median(await repeat(30, (n) => timeKey(page, n % 2 ? 'Backspace' : 'q', selector)));
}

async function editing(page: Page, { server, folder }: LargeWorkspace): Promise<Figures> {
  await page.goto(`${server.origin}/?skill=skills/made-up-1&file=SKILL.md`);
  await page.getByRole('searchbox', { name: 'Filter skills' }).fill('made-up-1');
  const filter = await timeTyping(page, '[role=tree][aria-label=Skills]');
  await page.locator('.view-line').first().click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('Then read references/notes.md');
  const diagnostic = await timeTyping(page, '[aria-label="Problem in this file"]');

  await page.waitForTimeout(2000);
  const reference = path.join(folder, 'skills/tides/references/ports.md');
  const text = readFileSync(reference, 'utf8');
  const verdicts = await repeat(6, async (n) => {
    await page.waitForTimeout(500);
    return timed(() => {
      writeFileSync(reference, n % 2 ? text : `${text}Changed.`);
      const shows = (words: string) => document.querySelector('footer')?.textContent?.includes(words);
      return page.waitForFunction(shows, n % 2 ? 'tests pass' : 'differ');
    });
  });
  return {
    'Browser: keystroke to filtered list, ms': filter,
    'Browser: keystroke to diagnostic, ms': diagnostic,
    'Browser: save to red or green, ms': median(verdicts),
  };
}

/** From pressing a button until an element holds the words. */
async function timePress(page: Page, url: string, button: string, selector: string, words: string): Promise<number> {
  await page.goto(url);
  await page.getByRole('button', { name: button, exact: true, disabled: false }).focus();
  const holds = ([where, what]: string[]) => document.querySelector(where)?.textContent?.includes(what);
  return timed(async () => {
    await page.keyboard.press('Enter');
    await page.waitForFunction(holds, [selector, words]);
  });
}

async function testing(page: Page, { server: { origin } }: LargeWorkspace): Promise<Figures> {
  return {
    'Browser: replay every golden, ms': await timePress(
      page,
      `${origin}/?side=tests`,
      'Run all',
      'footer',
      'tests pass',
    ),
    'Browser: eval, three runs of a case for every ten skills, ms': await timePress(
      page,
      `${origin}/?side=evals&suite=tides&view=graded`,
      'Run evals',
      'main',
      'passed, 0 failed',
    ),
  };
}

async function exporting(page: Page, { server }: LargeWorkspace): Promise<number> {
  await page.goto(`${server.origin}/?skill=skills/made-up-1&file=SKILL.md`);
  await page.locator('.view-line').first().waitFor();
  await page.getByRole('button', { name: 'Export made-up-1…' }).click();
  await page.getByRole('button', { name: 'Download', exact: true }).focus();
  return timed(async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
    if (!('made-up-1/SKILL.md' in unzipSync(readFileSync(await download.path()))))
      throw new Error('The package lacks its SKILL.md.');
  });
}

async function dropping(page: Page, { server }: LargeWorkspace): Promise<number> {
  const skill = '---\nname: signals\ndescription: Explains signal flags. Use for semaphore.\n---\nExplain the flag.\n';
  const folder = path.join(scratch({ 'signals/SKILL.md': skill }), 'signals');
  await server.ask('PUT', '/api/model', { model: 'simulator' });
  await timeToShow(page, server.origin, 'made-up-0');
  return timed(async () => {
    await drop(page, folder);
    await page.getByRole('button', { name: 'Import 1 skill' }).press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await page.getByRole('textbox', { name: 'Message' }).fill('What do signal flags mean?');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'loaded signals' }).waitFor();
  });
}

async function importing(page: Page, { server }: LargeWorkspace, size: number): Promise<number> {
  const zip = path.join(scratch(), 'all.zip');
  writeFileSync(zip, zipOfSkills(size));
  await server.ask('POST', '/api/workspaces', { name: 'empty' });
  await timeToShow(page, `${server.origin}/?workspace=empty`, 'Timeline');
  return timed(async () => {
    await drop(page, zip);
    await page.getByText(`Import ${size.toLocaleString('en-US')} skills`).press('Enter');
    await page.locator('[role=tree][aria-label=Skills]').getByText('made-up-0').waitFor();
  });
}

async function searching(page: Page, { server }: LargeWorkspace, size: number): Promise<number> {
  await repeat(size, async () => server.turn(await server.newSession(), 'read'));
  await page.goto(`${server.origin}/?side=chats`);
  await page.getByRole('searchbox', { name: 'Search chats' }).fill('messages');
  await page.locator('[role=tree][aria-label=Chats]').waitFor();
  return timeTyping(page, '[role=tree][aria-label=Chats]');
}

/** The browser reports only tasks of 50 ms and more, so 0 means that there was none. */
async function streaming(page: Page, { server }: LargeWorkspace): Promise<number> {
  await timeToShow(page, server.origin, 'made-up-0');
  await page.getByRole('textbox', { name: 'Message' }).fill('essay');
  await page.waitForTimeout(2000);
  const tasks = await page.evaluateHandle(() => {
    const durations = [0];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
    return durations;
  });
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => document.querySelector('article')?.textContent?.includes('The end.'), null, {
    polling: 500,
  });
  return tasks.evaluate((durations) => Math.max(...durations));
}

export async function workbenchFigures(size: number, modelUrl: string): Promise<Figures> {
  const [workspace, browser] = [await serveLarge(size, modelUrl), await launchBrowser()];
  const firstLoads = await repeat(5, () =>
    inNewPage(browser, (page) => timeToShow(page, workspace.server.origin, 'made-up-0')),
  );
  const figures = {
    'Browser: first load, ms': median(firstLoads),
    'Browser: longest long task while a reply streams, ms': await inNewPage(browser, (page) =>
      streaming(page, workspace),
    ),
    ...(await inNewPage(browser, (page) => testing(page, workspace))),
    ...(await inNewPage(browser, (page) => editing(page, workspace))),
    'Browser: export a skill, ms': await inNewPage(browser, (page) => exporting(page, workspace)),
    'Browser: keystroke to chats found, ms': await inNewPage(browser, (page) => searching(page, workspace, size)),
    'Browser: drop a skill, import it and see it load, ms': await inNewPage(browser, (page) =>
      dropping(page, workspace),
    ),
    'Browser: drop a zip of the skills and import it, ms': await inNewPage(browser, (page) =>
      importing(page, workspace, size),
    ),
  };
  await Promise.all([browser.close(), workspace.server.stop()]);
  return figures;
}
