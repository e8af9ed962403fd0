import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { expectAccessible } from './support/axe';
import { edit, onDisk, runCommand } from './support/editor';
import { expect, skillFile, test } from './support/fixtures';
import { call, inOrder } from './support/scripted';

const TIDES = skillFile('tides', 'Gives tide times. Use for tides.', 'Read references/ports.md.');
const FILES = { 'tides/SKILL.md': TIDES, 'tides/references/ports.md': 'Wick has a sill.\n' };
const CONFIG = '# The harbour agent.\nname: harbour # short\n\nskills:\n  # The main one.\n  - tides\n';
const SAVES = /\/file\?path=[^&]*$/;

test('an edit is saved with its line ends, and applies to the very next message', async ({ start, page }) => {
  const gemini = inOrder(call('load_skill', { skill_name: 'tides' }));
  const yard = await start({ files: { ...FILES, 'tides/SKILL.md': TIDES.replaceAll('\n', '\r\n') }, gemini });
  await edit(yard, 'tides');
  await page.route(SAVES, (route) => setTimeout(() => route.continue(), 1000));
  await page.keyboard.type('Mind the sill.\n');
  await yard.ui.ask('When is high water?');
  await yard.ui.rows('Steps', 'load_skill').click();
  await expect(yard.ui.inspector).toContainText('Mind the sill.');
  await onDisk(yard, 'tides/SKILL.md').toBe(`${TIDES}Mind the sill.\n`.replaceAll('\n', '\r\n'));
});

test('a missing file is pointed out while typing, made by its fix, and becomes a link', async ({ start, page }) => {
  const yard = await start({ files: FILES });
  const { ui } = yard;
  await edit(yard, 'tides');
  await page.keyboard.type('Fees are in references/fees.md too.');
  await expect(ui.pane('Problem in this file')).toContainText(/Line 7.*"references\/fees.md"/);
  await expectAccessible(page);
  await ui.button('Create references/fees.md').click();
  await onDisk(yard, 'tides/references/fees.md').toBe('');
  await expect(ui.button('fees.md')).toHaveAttribute('aria-current', 'true');

  await ui.button('SKILL.md').click();
  await expect(ui.pane('Problem in this file')).toBeHidden();
  await page.locator('.skill-link', { hasText: 'ports.md' }).click({ modifiers: ['ControlOrMeta'] });
  await expect(ui.pane('File')).toContainText('Wick has a sill.');
});

test('the keyboard completes keys, explains them, applies a fix and leaves the editor', async ({ start, page }) => {
  const yard = await start({ files: { 'tides/SKILL.md': skillFile('Tides', 'Use for tides.') } });
  await runCommand(page, 'tides');
  await expect(page.getByRole('textbox', { name: /^Text of tides/ })).toBeFocused();
  await expect(page.locator('.squiggly-warning, .squiggly-error').first()).toBeVisible();
  await page.keyboard.press('F8');
  await expect(page.locator('.marker-widget')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('tides');
  await page.keyboard.press('Enter');
  await onDisk(yard, 'tides/SKILL.md').toContain('name: tides\n');
  await expect(page.locator('.marker-widget')).toBeHidden();

  await page.keyboard.press('End');
  await page.keyboard.type('\nallow');
  await expect(page.locator('.suggest-widget')).toContainText('allowed-tools');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Read');
  await onDisk(yard, 'tides/SKILL.md').toContain('name: tides\nallowed-tools: Read\n');
  await page.locator('.view-line').getByText('allowed-tools').hover();
  await expect(page.getByText('ADK does not enforce it')).toBeVisible();

  await page.mouse.move(0, 0);
  await expect(page.getByText('ADK does not enforce it')).toBeHidden();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(page.locator('.monaco-editor :focus')).toHaveCount(0);
  await page.getByRole('textbox', { name: /^Text of tides/ }).press('Escape');
  await page.keyboard.press('Shift+Tab');
  await expect(yard.ui.button('Close the editor')).toBeFocused();
});

for (const [choice, kept] of [
  ['Keep mine', 'Mine.'],
  ['Take the one on disk', 'Theirs.'],
] as const) {
  test(`when both sides changed, a diff is shown: ${choice}`, async ({ start, page }) => {
    const yard = await start({ files: FILES });
    await edit(yard, 'tides');
    await page.route(SAVES, (route) => yard.write('tides/SKILL.md', `${TIDES}Theirs.`).then(() => route.continue()), {
      times: 1,
    });
    await page.keyboard.insertText('Mine.');
    await expect(page.getByRole('group', { name: 'Conflict' })).toContainText(/- Theirs\.\+ Mine\./);
    await onDisk(yard, 'tides/SKILL.md').toBe(`${TIDES}Theirs.`);
    if (kept === 'Mine.') await expectAccessible(page);
    await yard.ui.button(choice).click();
    await expect(page.locator('.view-lines')).toContainText(kept);
    await onDisk(yard, 'tides/SKILL.md').toBe(TIDES + kept);
  });
}

test('text typed just before leaving is saved', async ({ start, page }) => {
  const yard = await start({ files: FILES });
  await edit(yard, 'tides');
  await page.keyboard.insertText('Last words.');
  await page.goto('about:blank');
  await onDisk(yard, 'tides/SKILL.md').toBe(`${TIDES}Last words.`);
});

test('text outlasts a workspace that vanishes, and a reload while it cannot be saved', async ({ start, page }) => {
  const yard = await start({ files: FILES });
  await edit(yard, 'tides');
  await rename(yard.folder, `${yard.folder}-away`);
  await page.keyboard.insertText('Not lost.');
  await expect(yard.ui.pane('File').getByRole('alert')).toContainText('is gone');
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto('about:blank');
  await rename(`${yard.folder}-away`, yard.folder);
  await page.goto(yard.url);
  await onDisk(yard, 'tides/SKILL.md').toBe(`${TIDES}Not lost.`);
});

test('a skill is made, renamed and deleted with its entry, and comes back', async ({ start, page }) => {
  const yard = await start({ files: { ...FILES, 'agent.yaml': CONFIG } });
  const { ui } = yard;
  await ui.button('New skill').click();
  await ui.dialog.getByLabel('Name').fill('Fuel Log');
  await ui.dialog.getByLabel('Description').fill('Logs diesel. Use when: fuel is taken on.');
  await ui.dialog.getByLabel('With a reference').check();
  await expectAccessible(page);
  await ui.button('Create').click();
  await expect(ui.rows('Skills', /^fuel-log/)).toContainText('offered');

  await ui.button('Rename fuel-log…').click();
  await ui.dialog.getByLabel('Name').fill('diesel');
  await page.keyboard.press('Enter');
  await expect(page.locator('.view-lines')).toContainText('name: diesel');
  await onDisk(yard, 'agent.yaml').toBe(`${CONFIG}  - diesel\n`);

  await ui.button('Delete diesel').click();
  await onDisk(yard, 'agent.yaml').toBe(CONFIG);
  await page.getByRole('listitem').filter({ hasText: 'Deleted' }).getByRole('button', { name: 'Undo' }).click();
  await onDisk(yard, 'diesel/references/guide.md').toContain('# Guide');

  await ui.rows('Skills', /^diesel/).waitFor();
  await runCommand(page, 'delete diesel');
  await onDisk(yard, 'agent.yaml').toBe(CONFIG);
  await runCommand(page, 'restore');
  await ui.dialog
    .getByRole('treeitem', { name: /^diesel\/ deleted/ })
    .first()
    .click();
  await expect(ui.dialog).toContainText('references/guide.md');
  await expectAccessible(page);
  await ui.button('Restore this version').click();
  await expect(ui.rows('Skills', /^diesel/)).toContainText('offered');
});

test('files are added, previewed, moved and exported', async ({ start, page }) => {
  const yard = await start({ files: FILES });
  const { ui } = yard;
  await edit(yard, 'tides', 'references/ports.md');
  await ui.button('File actions').click();
  await expectAccessible(page);
  await page.getByRole('menuitem', { name: 'Rename or move ports.md…' }).click();
  await expect(ui.dialog.getByRole('textbox')).toBeFocused();
  await page.keyboard.type('harbours\n');
  await expect(ui.button('harbours.md')).toHaveAttribute('aria-current', 'true');
  await onDisk(yard, 'tides/SKILL.md').toContain('Read references/harbours.md.');

  await ui.button('Add a file to tides…').click();
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 30 } });
  await ui.dialog.getByLabel('Copy it from').setInputFiles({ name: 'chart.png', mimeType: 'image/png', buffer });
  await ui.button('Add').click();
  await expect(page.getByRole('img', { name: 'chart.png' })).toHaveJSProperty('naturalWidth', 40);
  await rm(path.join(yard.folder, 'tides/assets/chart.png'));
  await expect(ui.pane('File')).toContainText('There is no file tides/assets/chart.png');

  await ui.button('Export tides…').click();
  const [download] = await Promise.all([page.waitForEvent('download'), ui.button('Download').click()]);
  expect(download.suggestedFilename()).toBe('tides.skill');
});

test('a move names the lines that it cannot mend', async ({ start, page }) => {
  const yard = await start({ files: { ...FILES, 'tides/scripts/a.py': 'import b', 'tides/scripts/b.py': '' } });
  await edit(yard, 'tides', 'scripts/b.py');
  await yard.ui.button('File actions').click();
  await page.getByRole('menuitem', { name: 'Rename or move b.py…' }).click();
  await expect(yard.ui.dialog.getByRole('textbox')).toBeFocused();
  await page.keyboard.type('c\n');
  await expect(page.getByText('Check scripts/a.py:1')).toBeVisible();
  await expectAccessible(page);
});

test('an unlisted skill is offered in one click, and the preview fills in the state', async ({ start, page }) => {
  const greet =
    '---\nname: greet\ndescription: Use to greet.\nmetadata:\n  adk_inject_state: true\n---\nAhoy, {boat}.\n';
  const yard = await start({
    files: { ...FILES, 'greet/SKILL.md': greet, 'agent.yaml': `state: {boat: Tern}\n${CONFIG}` },
  });
  await yard.ui.button('Add it to agent.yaml').click();
  await expect(yard.ui.rows('Skills', /^greet/)).toContainText('offered');
  await edit(yard, 'greet');
  await yard.ui.button('Preview as the model gets it').click();
  await expect(page.getByRole('group', { name: 'As the model gets it' })).toContainText(/≈ 3 tokens.*Ahoy, Tern\./);
  await expectAccessible(page);
});

test('an inline skill opens at its place in agent.yaml', async ({ start, page }) => {
  const { ui } = await start();
  await ui.rows('Skills', /^support-hours-skill/).click();
  await ui.rows('Skills', 'support_policy.txt').click();
  await expect(ui.button('agent.yaml')).toHaveAttribute('aria-current', 'true');
  await expect(page.locator('.view-lines')).toContainText('support_policy.txt: |');
});

test('a failed script opens at the line that its error names', async ({ start, page }) => {
  const script = `${'# Padding.\n'.repeat(80)}raise ValueError('aground')\n`;
  const gemini = inOrder(call('run_skill_script', { skill_name: 'tides', file_path: 'scripts/depth.py' }));
  const { ui } = await start({ files: { ...FILES, 'tides/scripts/depth.py': script }, gemini });
  await ui.ask('How deep is it?');
  await ui.rows('Steps', 'run_skill_script').click();
  await expect(page).toHaveURL(/line=81/);
  await expect(page.locator('.view-lines')).toContainText('aground');
});

test('the settings form changes only what was set', async ({ start, page }) => {
  const yard = await start({ files: { ...FILES, 'agent.yaml': CONFIG } });
  const { ui } = yard;
  await ui.button('Agent settings').click();
  await ui.dialog.getByLabel('Agent name').fill('the quay');
  await expect(ui.dialog.getByRole('status')).toContainText('name must be letters');
  await expect(ui.button('Save')).toBeDisabled();
  await expectAccessible(page);
  await ui.dialog.getByLabel('Agent name').fill('');
  await page.keyboard.type('quay');
  await page.keyboard.press('Escape');
  await ui.button('Close toast').click();
  await expect(page.getByText('Save or cancel your changes first.')).toBeHidden();
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.getByRole('tab', { name: 'Changes' })).toBeInViewport({ ratio: 1 });
  await ui.openTab('Toolset');
  await ui.dialog.getByLabel('Discovery').selectOption('eager');
  await ui.dialog.getByRole('switch', { name: 'Lifecycle' }).click();
  await ui.dialog.getByLabel('Most active skills').fill('2');
  await expectAccessible(page);
  await ui.button('Save').click();
  const toolset = 'toolset:\n  discovery_mode: eager\n  lifecycle:\n    max_active_skills: 2\n';
  await onDisk(yard, 'agent.yaml').toBe(CONFIG.replace('name: harbour', 'name: quay') + toolset);
});

test('the palette finds chats and files, and makes a workspace', async ({ start, page }) => {
  const { ui } = await start({ files: FILES });
  await ui.ask('Is the kettle on?');
  await runCommand(page, 'new chat');
  await expect(ui.turn(1)).toBeHidden();
  await ui.button('Search or run a command').click();
  await page.getByRole('combobox', { name: 'Search or run a command' }).waitFor();
  await expectAccessible(page);
  await page.keyboard.type('kettle');
  await page.getByRole('option', { name: 'Is the kettle on?' }).click();
  await expect(ui.turn(1)).toBeVisible();
  await runCommand(page, 'tides ports');
  await expect(ui.pane('File')).toContainText('Wick has a sill.');

  await runCommand(page, 'new workspace');
  await ui.dialog.getByLabel('Name').fill('scratch');
  await page.keyboard.press('Enter');
  await expect(ui.pane('Sidebar')).toContainText('No skills yet');
});
