import { edit, runCommand } from './support/editor';
import { expect, skillFile, test } from './support/fixtures';
import { call, inOrder, say } from './support/scripted';

const files = {
  'tides/SKILL.md': skillFile('tides', 'Use for tides.', 'Read references/ports.md.'),
  'tides/references/ports.md': 'Wick has 3 m.',
  'tides/scripts/go.sh': 'echo 04:20',
  'tides/evals/eval_set.json': '[{"query": "Tides?", "should_trigger": true}]',
};

test('the focus has a place after a change is accepted, a run starts and a dialog closes', async ({ start, page }) => {
  const read = call('load_skill_resource', { skill_name: 'tides', file_path: 'references/ports.md' });
  const { ui, write } = await start({ files, gemini: inOrder(read, say('Deep enough.')) });
  await runCommand(page, 'Agent settings');
  await expect(ui.dialog.getByRole('tab', { name: 'Agent' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(ui.message).toBeFocused();

  await ui.ask('How deep is Wick?');
  await ui.button('Save as test').press('Enter');
  await expect(ui.button('1 of 1 test passes')).toBeVisible();
  await write('tides/references/ports.md', 'Wick has 1 m.');
  await ui.button('1 of 1 test differs').press('Enter');
  await ui.button('Accept').press('Enter');
  await expect(page.getByRole('group', { name: 'Outcome' })).toBeFocused();
  await ui.button('Back to the chat').press('Enter');
  await expect(ui.message).toBeFocused();

  await runCommand(page, 'Trigger tests');
  await expect(page.getByRole('main')).toBeFocused();
  await ui.button('Run trigger test').press('Enter');
  await expect(page.getByRole('figure', { name: 'Recall' })).toBeVisible();
  await expect(ui.button('Run trigger test')).toBeFocused();
});

test('a move fits below an open file, and gives the keyboard back', async ({ start, page }) => {
  await page.setViewportSize({ width: 1440, height: 700 });
  const yard = await start({ files });
  const { ui } = yard;
  await edit(yard, 'tides');
  await page.getByRole('switch', { name: 'Play the model' }).press('Space');
  await ui.send('Ahoy');
  await expect(page.getByRole('radio', { name: 'Reply' })).toBeFocused();
  await page.getByRole('radio', { name: 'run_skill_script' }).check();
  await expect(ui.button('Call')).toBeInViewport({ ratio: 1 });
  await page.getByRole('radio', { name: 'Reply' }).check();
  await page.getByLabel("The model's reply").fill('Ahoy!');
  await page.keyboard.press('Enter');
  await expect(ui.message).toBeFocused();
});
