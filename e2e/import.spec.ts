import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expectAccessible } from './support/axe';
import { drop, onDisk } from './support/editor';
import { expect, skillFile, test } from './support/fixtures';

const TIDES = skillFile('tides', 'Gives tide times. Use for tides.', 'High water is at noon.');

test('a dropped folder is imported whole, mended with a quick fix, and chatted with', async ({ start, page }) => {
  const yard = await start({ files: { 'agent.yaml': 'skills: []\n' } });
  const { ui, folder, write } = yard;
  await write('../desktop/tides/SKILL.md', TIDES.replace('name: tides', 'name: Tides'));
  for (let day = 0; day < 230; day++) await write(`../desktop/tides/assets/tables/${day}.txt`, `${day}`);
  await write('../desktop/tides/.git/HEAD', 'ref');
  await drop(page, path.join(folder, '../desktop/tides'));
  await expect(ui.dialog.getByRole('treeitem')).toContainText(/231 files.*refuse/);
  await expectAccessible(page);
  await page.keyboard.press('Enter');

  await expect(ui.message).toBeFocused();
  await expect(ui.pane('Problem in this file')).toContainText(/Line 2.*refuse/);
  await ui
    .pane('Problem in this file')
    .getByRole('button', { name: /"tides"/ })
    .first()
    .click();
  await expect(ui.rows('Skills', /^tides/)).toBeVisible();
  await ui.ask('What are the tide times?');
  await expect(ui.turn(1)).toContainText('loaded tides');
  const [imported = ''] = (await readdir(folder)).filter((name) => name !== 'agent.yaml');
  expect((await readdir(path.join(folder, imported))).sort()).toEqual(['SKILL.md', 'assets']);
  expect(await readdir(path.join(folder, imported, 'assets/tables'))).toHaveLength(230);
});

test('a zip and a folder are dropped together; a clash is replaced, and restored', async ({ start, page }) => {
  const yard = await start({ files: { 'tides/SKILL.md': `${TIDES}The old one.\n` } });
  const { ui, folder, write } = yard;
  const fuel = skillFile('fuel', 'Logs diesel. Use for fuel.');
  await write('../pack.zip', zipSync({ 'tides/SKILL.md': strToU8(TIDES), 'more/fuel/SKILL.md': strToU8(fuel) }));
  await write('../radio/SKILL.md', skillFile('radio', 'Use for radio calls.'));
  await drop(page, path.join(folder, '../pack.zip'), path.join(folder, '../radio'));
  await ui.dialog.getByRole('checkbox', { name: 'Import radio' }).uncheck();
  await ui.button('Replace').click();
  await expectAccessible(page);
  await ui.button('Import 2 skills').click();
  await expect(ui.rows('Skills')).toHaveText([/^fuel/, /^tides/]);
  await onDisk(yard, 'tides/SKILL.md').toBe(TIDES);

  await ui.button('History').click();
  await ui.button('Restore this version').click();
  await onDisk(yard, 'tides/SKILL.md').toContain('The old one.');
  await ui.ask('Log some diesel fuel');
  await expect(ui.turn(1)).toContainText('loaded fuel');
});

test('pasted text goes into a new workspace', async ({ start, page }) => {
  const { ui } = await start({ files: {} });
  await ui.button('Paste').click();
  await ui.dialog.getByRole('textbox').fill(TIDES);
  await expectAccessible(page);
  await ui.button('Look for skills').click();
  await ui.dialog.getByLabel('Into the workspace').selectOption('A new workspace');
  await ui.dialog.getByLabel('Name of the new workspace').fill('harbour');
  await ui.button('Import 1 skill').click();
  await expect(page.getByRole('combobox', { name: 'Workspace' })).toHaveValue('harbour');
  await expect(ui.pane('File')).toContainText('High water is at noon.');
});

test('what holds no skill says why, and another file can be chosen', async ({ start, page }) => {
  const { ui, folder, write } = await start({ files: {} });
  await write('../broken.zip', 'not an archive');
  await drop(page, path.join(folder, '../broken.zip'));
  await expect(ui.dialog.getByRole('alert')).toContainText('broken.zip');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), ui.button('Choose files').click()]);
  await chooser.setFiles({ name: 'SKILL.md', mimeType: 'text/markdown', buffer: Buffer.from(TIDES) });
  await ui.button('Import 1 skill').click();
  await expect(ui.rows('Skills', /^tides/)).toContainText('offered');
});
