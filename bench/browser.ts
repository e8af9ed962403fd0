import { type Browser, chromium, type Page } from '@playwright/test';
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

/** By the page's own clock: from the start of its navigation to the frame after the text is there. */
export async function timeToShow(page: Page, url: string, text: string): Promise<number> {
  await page.goto(url, { waitUntil: 'commit' });
  const isThere = (wanted: string) =>
    [...(document.body?.children ?? [])].some(
      (child) => child.tagName !== 'SCRIPT' && child.textContent?.includes(wanted),
    ) && new Promise<number>((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
  return (await page.waitForFunction(isThere, text)).jsonValue() as Promise<number>;
}

/** ADK JS serves the same page as ADK Python, so it is not timed. */
export async function* chatRows(servers: Server[]): AsyncGenerator<Row> {
  const browser = await launchBrowser();
  for (const events of [1000, 10_000]) {
    const sides = servers.filter(({ name }) => name === 'Skillyard' || (name === 'ADK Python' && events === 1000));
    const chats = new Map<Server, { url: string; lastReply: string }>();
    for (const server of sides) {
      const session = await longSession(server, events - 8);
      const path =
        server.name === 'Skillyard'
          ? `/?workspace=${APP}&chat=${session}`
          : `/dev-ui/?app=${APP}&userId=user&session=${session}`;
      chats.set(server, {
        url: server.origin + path,
        lastReply: `after ${await server.turn(session, 'read')} messages`,
      });
    }
    const samples = await inRounds(sides, 3, async (server) => {
      const { url, lastReply } = chats.get(server);
      return [await inNewPage(browser, (page) => timeToShow(page, url, lastReply))];
    });
    yield {
      work: `Open a chat of ${events.toLocaleString('en-US')} events in the browser`,
      unit: 'ms',
      samples,
      goal: 20,
    };
  }
  await browser.close();
}
