import { type Browser, chromium, type Locator, type Page } from '@playwright/test';
import { findBrowser } from '../scripts/find-browser.mjs';
import { APP } from './harbour';
import type { Server } from './server';
import { inRounds, type Row } from './table';
import { longSession } from './turns';

/** The peer's page asks for fonts on the web. No name resolves, so nothing leaves the machine. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findBrowser(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}

/** Runs in a page with an empty cache. */
export async function inNewPage<Result>(browser: Browser, work: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(180_000);
  return work(page).finally(() => page.close());
}

/** The page's own clock, at the frame after the text is there. */
async function whenShown(page: Page, text: string): Promise<number> {
  const isThere = (wanted: string) =>
    [...(document.body?.children ?? [])].some(
      (child) => child.tagName !== 'SCRIPT' && child.textContent?.includes(wanted),
    ) && new Promise<number>((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
  return (await page.waitForFunction(isThere, text)).jsonValue() as Promise<number>;
}

/** From the start of the navigation. */
export async function timeToShow(page: Page, url: string, text: string): Promise<number> {
  await page.goto(url, { waitUntil: 'commit' });
  return whenShown(page, text);
}

interface LongChat {
  session: string;
  lastReply: string;
}

const isOurs = ({ name }: Server): boolean => name === 'Skillyard';

function homeOf(server: Server): string {
  return server.origin + (isOurs(server) ? `/?workspace=${APP}` : `/dev-ui/?app=${APP}&userId=user`);
}

function openByAddress(page: Page, server: Server, { session, lastReply }: LongChat): Promise<number> {
  return timeToShow(page, `${homeOf(server)}&${isOurs(server) ? 'chat' : 'session'}=${session}`, lastReply);
}

async function openFromList(page: Page, server: Server, { session, lastReply }: LongChat): Promise<number> {
  await page.goto(homeOf(server));
  const list = isOurs(server) ? page.getByRole('tab', { name: 'Chats' }) : page.getByText('NEW SESSION');
  await list.click();
  const row: Locator = isOurs(server) ? page.getByRole('treeitem').first() : page.getByText(session);
  await row.waitFor();
  await page.waitForTimeout(1000);
  const press = await page.evaluateHandle(() => {
    const press = { at: 0 };
    addEventListener('pointerdown', ({ timeStamp }) => Object.assign(press, { at: timeStamp }), true);
    return press;
  });
  const [shown] = await Promise.all([whenShown(page, lastReply), row.click()]);
  return shown - (await press.evaluate(({ at }) => at));
}

/** ADK JS serves the same page as ADK Python, so it is not timed. */
export async function* chatRows(servers: Server[]): AsyncGenerator<Row> {
  const browser = await launchBrowser();
  for (const events of [1000, 10_000]) {
    const sides = servers.filter((server) => isOurs(server) || (server.name === 'ADK Python' && events === 1000));
    const chats = new Map<Server, LongChat>();
    for (const server of sides) {
      const session = await longSession(server, events - 8);
      chats.set(server, { session, lastReply: `after ${await server.turn(session, 'read')} messages` });
    }
    for (const [way, open] of [
      ['in a new page', openByAddress],
      ['from the list', openFromList],
    ] as const) {
      const samples = await inRounds(sides, 3, async (server) => [
        await inNewPage(browser, (page) => open(page, server, chats.get(server))),
      ]);
      yield { work: `Open a chat of ${events.toLocaleString('en-US')} events ${way}`, unit: 'ms', samples, goal: 20 };
    }
  }
  await browser.close();
}
