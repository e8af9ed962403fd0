import { expectAccessible } from './support/axe';
import { expect, skillFile, test } from './support/fixtures';
import { call, inOrder, say } from './support/scripted';

/** A workspace and a turn with every kind of badge, row and notice in them. */
const busySetup = () => ({
  files: {
    'agent.yaml': 'additional_tools:\n  - name: get_wind\n    description: The wind.\n    returns: calm\n',
    'tides/SKILL.md':
      '---\nname: tides\ndescription: Use for tides.\nmetadata:\n  adk_additional_tools: [get_wind]\n---\nRun scripts/go.sh.\n',
    'tides/scripts/go.sh': 'echo 04:20\necho careful >&2\necho 1 > out.csv\n',
    'radio/SKILL.md': 'No frontmatter\n',
    'berths/SKILL.md': skillFile('berth-booking', 'Use for berths.'),
  },
  gemini: inOrder(
    call('list_skills'),
    call('load_skill', { skill_name: 'tides' }),
    call('run_skill_script', { skill_name: 'tides', file_path: 'go.sh' }),
    call('load_skill_resource', { skill_name: 'tides', file_path: 'references/gone.md' }),
    call('get_wind'),
    say('# Tides\n\nLeave at **04:20**, see `go.sh`.\n\n| Port | Time |\n|---|---|\n| Wick | 04:20 |'),
  ),
});

for (const width of [1440, 800, 390]) {
  test(`axe finds nothing at ${width} px, and nothing overflows`, async ({ start, page }) => {
    await page.setViewportSize({ width, height: 900 });
    const { ui } = await start(busySetup());
    await expectAccessible(page);
    await ui.ask('When can I leave?');
    await ui.button(/ran go.sh/).click();
    await expectAccessible(page);
    for (const pane of width === 1440 ? [] : ['Skills', 'Timeline']) {
      await page.getByRole('navigation', { name: 'Panes' }).getByRole('button', { name: pane }).click();
      await expect(ui.pane(pane === 'Skills' ? 'Sidebar' : pane)).toBeInViewport({ ratio: 1 });
      await expectAccessible(page);
    }
    await expect(ui.button(/^Theme/)).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

test('axe finds nothing in the other tabs, the file and the completion list', async ({ start, page }) => {
  const { ui } = await start(busySetup());
  await ui.ask('When can I leave?');
  await ui.rows('Skills', /^SKILL.md/).click();
  await ui.openTab('Chats');
  await ui.rows('Chats').getByText('When can I leave?').click();
  await ui.message.fill('/');
  const tabs = { State: '["tides"]', Request: 'System instruction', Tools: 'get_wind', Files: 'out.csv' };
  for (const [tab, text] of Object.entries(tabs)) {
    await ui.openTab(tab);
    await expect(ui.inspector).toContainText(text);
    await expectAccessible(page);
  }
});

test('axe finds nothing in the dialogs', async ({ start, page }) => {
  const { ui } = await start(busySetup());
  await ui.ask('When can I leave?');
  await ui.openTab('Chats');
  for (const opener of [/^Model:/, 'Initial state', /problems$/, 'Rename', 'Delete']) {
    await ui.button(opener).click();
    await expect(ui.dialog).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(ui.button(opener)).toBeFocused();
  }
});

test('on a phone, the pane buttons name what they show', async ({ start, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const { ui } = await start();
  const buttons = page.getByRole('navigation', { name: 'Panes' }).getByRole('button');
  await buttons.first().click();
  await ui.openTab('Evals');
  await expect(buttons).toHaveText(['Evals', 'Results', 'Timeline']);
  await ui.openTab('Tests');
  await ui.rows('Tests', 'humidity').click();
  await expect(buttons).toHaveText(['Tests', 'Replay', 'Timeline']);
});

test('the chosen theme outlasts a reload', async ({ start, page }) => {
  const { ui } = await start();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await ui.button('Theme: system. Change to dark').click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 28)');
});

test('an empty workspace offers ways to start, and axe finds nothing in them', async ({ start, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const { ui, crash } = await start({ files: {} });
  await expectAccessible(page);
  for (const opener of ['Write a skill', 'Import skills']) {
    await ui.button(opener).click();
    await expect(ui.dialog).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
  }
  await crash();
  const banner = page.getByText('The connection to Skillyard is lost');
  await expect(banner).toBeVisible();
  await expect(banner).toHaveCSS('opacity', '1');
  await expectAccessible(page);
});
