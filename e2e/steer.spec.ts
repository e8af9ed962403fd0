import { expectAccessible } from './support/axe';
import { expect, skillFile, test } from './support/fixtures';
import { call, inOrder, say } from './support/scripted';

const files = {
  'tides/SKILL.md': skillFile('tides', 'Finds when a boat can leave a port.', 'Read references/ports.md.'),
  'tides/references/ports.md': 'Wick has 3 m.',
  'tides/scripts/echo.py': 'import sys\nprint(*sys.argv[1:])\n',
};

test('a run is forked at a result and at its prompt, and compared with the fork', async ({ start, page }) => {
  const read = call('load_skill_resource', { skill_name: 'tides', file_path: 'references/ports.md' });
  const { ui, mock } = await start({ files, gemini: inOrder(read, say('Deep enough.'), say('Too shallow.')) });
  await ui.ask('How deep is Wick?');
  await ui.rows('Steps', 'load_skill_resource').click();
  await ui.button('Fork').click();
  const result = ui.dialog.getByLabel('Result');
  const recorded = await result.inputValue();
  await result.fill('[');
  await ui.dialog.getByRole('button', { name: 'Fork' }).click();
  await expect(ui.dialog.getByRole('alert')).toContainText('not a JSON object');
  await expectAccessible(page);
  await expect(ui.dialog.getByRole('button', { name: 'Fork' })).toBeFocused();
  await result.fill(recorded.replace('3 m', '1 m'));
  // Neither a stray click nor a narrower window costs what was typed.
  await page.mouse.click(5, 5);
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.locator('nav [aria-pressed=true]')).toHaveText('Timeline');
  await expect(result).toHaveValue(/1 m/);
  await page.setViewportSize({ width: 1440, height: 900 });
  await ui.dialog.getByRole('button', { name: 'Fork' }).click();

  await expect(ui.turn(1)).toContainText('Too shallow.');
  await expect(ui.rows('Steps', 'load_skill_resource')).toContainText('edited');
  expect(JSON.stringify(mock?.requests.at(-1))).toContain('Wick has 1 m.');
  await ui.button('Compare').click();
  await expect(ui.dialog).toContainText('They differ in 2 of 3 rows');
  await expect(ui.dialog.getByRole('deletion').first()).toHaveText('3');
  await page.setViewportSize({ width: 390, height: 800 });
  for (const label of ['load_skill_resource', 'response.content'])
    await expect(ui.dialog.getByText(label).filter({ visible: true })).toHaveCount(1);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await ui.button('Fork from here').click();
  await ui.dialog.getByLabel('Prompt').fill('When can a boat leave port?');
  await ui.dialog.getByLabel('Model').selectOption('simulator');
  await ui.dialog.getByRole('button', { name: 'Fork' }).click();
  await expect(ui.turn(1)).toContainText('Wick has 3 m.');
  await expect(ui.message).toBeFocused();
  await expect(ui.button('Go to the latest message')).toBeHidden();
  expect(mock?.requests).toHaveLength(3);
});

test('the person plays the model, across a reload, and the run passes as a test', async ({ start, page }) => {
  const { ui } = await start({ files });
  const move = page.getByRole('form', { name: 'Your move' });
  await page.getByRole('switch', { name: 'Play the model' }).click();
  await ui.send('Say ahoy');
  await move.getByRole('radio', { name: 'load_skill', exact: true }).check();
  await move.getByRole('button', { name: 'tides' }).click();
  await ui.button('Call').click();
  await expect(ui.rows('Steps', 'load_skill')).toContainText('tides');

  await page.reload();
  await move.getByRole('radio', { name: 'run_skill_script' }).check();
  await expect(move.getByLabel('skill_name')).toHaveValue('tides');
  await move.getByRole('button', { name: 'scripts/echo.py' }).click();
  await move.getByLabel('args (optional)', { exact: true }).fill('ahoy');
  await ui.button('Call').click();
  await expect(move.getByRole('alert')).toContainText('args must be JSON');
  await expectAccessible(page);
  await move.getByLabel('args (optional)', { exact: true }).fill('{"word": "ahoy"}');
  await ui.button('Call').click();
  await expect(ui.inspector).toContainText('--word ahoy');

  await move.getByLabel("The model's reply").fill('Ahoy!');
  await page.keyboard.press('Enter');
  await ui.answered();
  await ui.button('Save as test').click();
  await expect(page.getByRole('contentinfo')).toContainText('1 of 1 test passes');

  await ui.send('Once more');
  await move.getByRole('button', { name: 'Stop' }).click();
  await expect(ui.turn(2)).toContainText('You stopped this turn.');
});
