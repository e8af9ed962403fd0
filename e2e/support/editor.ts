import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { Started } from './fixtures';

/** Opens a file by its address, and puts the cursor at its end. */
export async function edit({ ui, url }: Started, skill: string, file = 'SKILL.md') {
  await ui.page.goto(`${url}/?${new URLSearchParams({ skill, file })}`);
  await ui.page.locator('.monaco-editor .view-line').first().click();
  await ui.page.keyboard.press('ControlOrMeta+End');
}

export function onDisk({ folder }: Started, file: string) {
  return expect.poll(() => readFile(path.join(folder, file), 'utf8').catch(() => '(no file)'));
}

/** Drops real files and folders on the page, as the system's file manager does. */
export async function drop(page: Page, ...files: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
}

export async function runCommand(page: Page, words: string) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Search or run a command' }).fill(words);
  await page.keyboard.press('Enter');
}
