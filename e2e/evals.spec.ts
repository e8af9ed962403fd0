import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { list, load, readRequest, reply, triggerSet } from '@/test/eval-model';
import { geminiError } from '@/test/mock-gemini';
import type { Wire } from '@/test/mock-server';
import { expectAccessible } from './support/axe';
import { expect, skillFile, test } from './support/fixtures';
import type { Workbench } from './support/workbench';

const SKILLS = {
  'tides/SKILL.md': skillFile('tides', 'Helps with the sea.', 'High water is at six.'),
  'berths/SKILL.md': skillFile('berths', 'Books a berth for a boat in a harbour.'),
};
const REWRITE = 'Helps with the sea: when the tide lets a boat leave a harbour.';

async function openSuite(ui: Workbench, skill: string) {
  await ui.openTab('Evals');
  await ui.page.getByRole('tree', { name: 'Suites' }).getByText(skill, { exact: true }).click();
  await expect(ui.page.getByRole('heading', { name: skill })).toBeVisible();
}

const figure = (page: Page, name: string) => page.getByRole('figure', { name });

/** Takes prompts about leaving for berths, until the description of tides speaks of the tide. */
function harbourModel(body: Wire) {
  const { role, prompt, catalogue, loaded } = readRequest(body);
  if (role === 'rewrite') return reply({ description: REWRITE });
  if (role === 'draft') {
    const queries = ['Can the boat leave the harbour by noon?', 'Tidy my desk', 'Sea salt or rock salt?', 'Unwanted'];
    return reply({ queries: queries.map((query, at) => ({ query, should_trigger: at === 0 })) });
  }
  if (role === 'judge')
    return reply({ verdicts: [{ number: 1, passed: prompt.includes('at six'), evidence: 'I read the answer.' }] });
  if (!catalogue) return list();
  if (loaded.length > 0 || !prompt.includes('leave')) return reply(loaded[0] ?? 'I cannot say.');
  return load(catalogue.includes('the tide lets') ? 'tides' : 'berths');
}

test('a trigger set goes from empty to an accepted rewrite', async ({ start, page }) => {
  const { ui, folder } = await start({ files: SKILLS, gemini: harbourModel });
  const saved = (file: string) => readFile(`${folder}/tides/${file}`, 'utf8');
  await ui.ask('When can my boat leave the harbour?');
  await ui.button('Add to trigger test').click();
  await ui.dialog.getByLabel('Skill').selectOption('tides');
  await ui.button('Add').click();

  await openSuite(ui, 'berths');
  await expect(page.getByText('No prompts yet')).toBeVisible();
  await expect(ui.button('Run trigger test')).toBeDisabled();
  await expectAccessible(page);

  await openSuite(ui, 'tides');
  await page.getByLabel('New prompt', { exact: true }).fill('May we laeve at dawn?');
  await page.keyboard.press('Enter');
  await page.getByLabel('Prompt 2', { exact: true }).fill('May we leave at dawn?');
  await ui.button('Draft with the model').click();
  await ui.dialog.getByLabel('Unwanted').uncheck();
  await ui.button('Add 3 prompts').click();
  await expect(page.getByText('15 runs, about 30 model calls')).toBeVisible();
  expect(JSON.parse(await saved('evals/eval_set.json'))[1]).toEqual({
    query: 'May we leave at dawn?',
    should_trigger: true,
  });

  const wordMatch = page.getByRole('status', { name: 'Word match' });
  await expect(wordMatch).toContainText('Collides with berths in 2 prompts, on “boat”, “harbour”');
  await expect(wordMatch).toContainText('is not a model’s rate');
  await page.getByRole('textbox', { name: 'Description' }).fill('When a boat can leave a harbour, at dawn or noon.');
  await expect(wordMatch).toContainText('5 of 5 prompts as expected');
  await ui.button('Discard').click();

  await ui.button('Run trigger test').click();
  await expect(figure(page, 'Recall')).toContainText('0% 0% to 30%');
  await expect(ui.pane('Results')).toContainText('gemini-flash-latest at 127.0.0.1');
  await expect(page.getByText('berths won 3')).toHaveCount(3);
  await expectAccessible(page);

  await ui.button('Meant for tides, got berths: 9 runs, wrong').click();
  await ui.dialog.getByRole('button', { name: 'May we leave at dawn? run 2' }).click();
  await expect(ui.rows('Steps', 'load_skill')).toContainText('berths');
  await ui.button('Back to the results').click();
  await expect(ui.pane('Which skill won')).toBeInViewport();

  await ui.button('Improve with the model').click();
  await ui.button('Start').click();
  await expect(page.getByText('Rewrite 1 did best on the held-out prompts.')).toBeVisible();
  const rewrite = page.getByRole('article', { name: 'Rewrite 1' });
  await expect(rewrite).toContainText('Held out, runs that went right3 of 6 → 6 of 6');
  await expect(rewrite.getByRole('insertion').first()).toContainText('when the tide lets');
  expect(await saved('SKILL.md')).toBe(SKILLS['tides/SKILL.md']);
  await expectAccessible(page);
  await ui.button('Accept').click();
  await expect(rewrite.getByText('in use')).toBeVisible();
  expect(await saved('SKILL.md')).toBe(skillFile('tides', JSON.stringify(REWRITE), 'High water is at six.'));

  await ui.button('Run trigger test').click();
  await expect(figure(page, 'Recall')).toContainText('100% 70% to 100%');
  await expect(ui.pane('Results')).toContainText('Better than last time (40%)');
});

test('an eval is written, run and charted, then run against its earlier version', async ({ start, page }) => {
  const tides = (body: string) => skillFile('tides', JSON.stringify(REWRITE), body);
  const { ui, write } = await start({
    files: { 'tides/SKILL.md': tides('High water is at six.') },
    gemini: (body) => {
      const { role, catalogue } = readRequest(body);
      return role === 'agent' && catalogue && !catalogue.includes('tides')
        ? reply('I cannot say.')
        : harbourModel(body);
    },
  });
  await openSuite(ui, 'tides');
  await ui.openTab('Does it help?');
  await ui.button('Add a case').click();
  await ui.dialog.getByLabel('Prompt').fill('When do we leave?');
  await ui.button('Add a check').click();
  await ui.dialog.getByLabel('Check 1', { exact: true }).fill('high water');
  await ui.dialog.getByLabel('Statements for a model to judge').fill('Gives the right time');
  await expectAccessible(page);
  await ui.button('Save').click();

  await ui.button('Run evals').click();
  await expect(ui.pane('History')).toContainText('6 passed, 0 failed');
  await expect(figure(page, 'Pass rate')).toContainText('+100 points');
  await expect(figure(page, 'Tokens a run')).toContainText('With the skill45 ± 0Without it30 ± 0');
  await expect(figure(page, 'Pass rate').locator('rect.fill-current').first()).toHaveAttribute('width', '100%');
  await ui.button(/^When do we leave/).click();
  await expect(page.getByRole('article', { name: 'With the skill' })).toContainText(
    'Passed, says the judge. I read the answer.',
  );
  await expect(page.getByRole('article', { name: 'Without it' })).toContainText('I cannot say.');
  await expectAccessible(page);

  const [download] = await Promise.all([page.waitForEvent('download'), ui.button('Download results').click()]);
  expect(Object.keys(unzipSync(await readFile(await download.path())))).toEqual(
    expect.arrayContaining(['benchmark.json', 'eval-1/without_skill/run-3/grading.json']),
  );

  await write('tides/SKILL.md', tides('High water is at nine.'));
  await expect(ui.pane('Results')).toContainText('edited since');
  await page.getByLabel('Baseline').selectOption({ index: 1 });
  await ui.button('Options').click();
  await page.getByLabel('Compare with other models').fill('gemini-other');
  await ui.button('Run evals').click();
  await expect(ui.pane('Models compared').getByRole('row')).toHaveCount(3);
  await expect(figure(page, 'Pass rate')).toContainText('−50 points');
  await expect(ui.pane('History')).toContainText('worse');
  await page.setViewportSize({ width: 390, height: 800 });
  await ui.pane('History').scrollIntoViewIfNeeded();
  await expect(ui.pane('History').getByText('worse', { exact: true }).first()).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

test('a long run outlives a reload, a cancel and a crash, and pays for no run twice', async ({ start, page }) => {
  const answered: string[] = [];
  let allowed = 2;
  let isLimited = false;
  const retry = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '60s' };
  const prompts = ['a', 'b', 'c', 'd', 'e', 'f'];
  const { ui, crash } = await start({
    files: { ...SKILLS, 'tides/evals/eval_set.json': triggerSet(prompts) },
    gemini(body) {
      if (answered.length >= allowed)
        return isLimited ? geminiError(429, 'RESOURCE_EXHAUSTED', 'Slow down.', [retry]) : () => {};
      answered.push(readRequest(body).prompt);
      return load('tides');
    },
  });
  await openSuite(ui, 'tides');
  await ui.button('Options').click();
  await page.getByLabel('Runs of each prompt').fill('1');
  await ui.button('Run trigger test').click();
  await expect(page.getByText('2 of 6 runs')).toBeVisible();
  await page.reload();
  await expect(page.getByText('2 of 6 runs')).toBeVisible();
  await ui.button('Cancel').click();
  await expect(page.getByText('Stopped after 2 runs. Resuming')).toBeVisible();

  [allowed, isLimited] = [4, true];
  await ui.button('Resume').click();
  await expect(page.getByRole('timer')).toContainText('Trying again in');
  await expect(page.getByText('4 of 6 runs')).toBeVisible();
  await (await crash())();
  allowed = 6;
  await ui.button('Resume').click();
  await expect(figure(page, 'Prompts passed')).toContainText('6 of 6');
  expect(answered.toSorted()).toEqual(prompts);
});

test('the samples run with the simulator, which is named as such and drafts nothing', async ({ start, page }) => {
  const { ui } = await start();
  await ui.openTab('Evals');
  await ui.button('Run all trigger tests').click();
  await expect(ui.pane('Which skill won').getByRole('row')).toHaveCount(11);
  await expect(ui.pane('Skills')).toContainText('from the simulator (fixed rules, no language model)');
  await expectAccessible(page);

  await openSuite(ui, 'weather-skill');
  await expect(ui.button('Draft with the model')).toBeDisabled();
  await expect(ui.button('Improve with the model')).toBeDisabled();
  await ui.button('Run 1: triggered. Open its trace').first().click();
  await expect(ui.chat).toContainText('its outcome was known');
  await page.goBack();
  await expect(figure(page, 'Recall')).toBeVisible();
});

test('a description typed in the editor is ranked against its prompts', async ({ start, page }) => {
  const { ui } = await start({
    files: { ...SKILLS, 'tides/evals/eval_set.json': triggerSet(['Can my boat leave the harbour?']) },
  });
  await ui.rows('Skills', 'tides').click();
  await ui.rows('Skills', 'SKILL.md').click();
  await page.locator('.view-line', { hasText: 'description' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type(' A');
  const wordMatch = page.getByRole('status', { name: 'Word match' });
  await expect(wordMatch).toContainText('Collides with berths in 1 prompt, on “boat”, “harbour”');
  await page.keyboard.type(' boat may leave the harbour.');
  await expect(wordMatch).toContainText('1 of 1 prompt as expected');
  await ui.button('Trigger test').click();
  await expect(page.getByRole('textbox', { name: 'Description' })).toHaveValue(/may leave the harbour\.$/);
});
