import { playSamples, SAMPLE_PATHS } from '@/test/mock-samples';
import { expect, test } from './support/fixtures';

const HUMIDITY = 'Can you fetch the current humidity for Mountain View?';

for (const [model, gemini] of [
  ['the simulator', undefined],
  ['a mock Gemini', playSamples],
] as const) {
  test(`plays the four sample prompts on ${model}`, async ({ start }) => {
    const { ui } = await start({ gemini });
    await expect(ui.button(/^Model:/)).toContainText(gemini ? 'gemini-flash-latest' : 'no language model');
    for (const [prompt, path] of Object.entries(SAMPLE_PATHS)) {
      await ui.button(prompt).click();
      await ui.answered();
      await expect(ui.rows('Steps')).toHaveCount(path.length + 2);
      for (const { name, args } of path) {
        const subject = args.file_path ?? args.skill_name ?? args.location ?? 'skills';
        await expect(ui.rows('Steps', new RegExp(`${name}(?!_).*${subject}`)).first()).toBeVisible();
      }
      await expect(ui.rows('Steps', '_adk_activated_skill_skills_agent')).toContainText(`+ ${path[1].args.skill_name}`);
      await expect(ui.rows('Steps').getByText('error', { exact: true })).toHaveCount(0);
      await ui.button('New chat').click();
    }
  });
}

test('one selection drives every pane, and lives in the address', async ({ start, page }) => {
  const { ui } = await start();
  await ui.ask(HUMIDITY);
  await expect(ui.rows('Skills', /^weather-skill/)).toContainText('active');
  await expect(ui.rows('Skills', 'references/weather_info.md')).toContainText('unused');
  await expect(ui.rows('Skills', 'evals/evals.json')).toHaveText('evals/evals.json');
  await expect(ui.pane('Timeline')).toContainText(/≈ [\d,]+ tokens in context≈ [\d,]+ if everything were loaded/);

  await ui.rows('Steps', 'run_skill_script').click();
  await expect(ui.inspector).toContainText("scripts/get_humidity.py --location 'Mountain View'");
  await expect(ui.rows('Skills', 'scripts/get_humidity.py')).toHaveAttribute('aria-selected', 'true');
  await expect(ui.rows('Skills', 'scripts/get_humidity.py')).toContainText('ran');
  await ui.button('Open get_humidity.py').click();
  await expect(ui.pane('File')).toContainText('--location');

  await expect(page).toHaveURL(/step=.*file=/);
  await page.reload();
  await expect(ui.rows('Steps', 'run_skill_script')).toHaveAttribute('aria-selected', 'true');
  await expect(ui.pane('File')).toContainText('--location');

  await ui.button('loaded weather-skill').click();
  await expect(page.getByRole('group', { name: 'Details of load_skill' })).toContainText('Instructions');
  await expect(ui.rows('Steps', 'load_skill')).toHaveAttribute('aria-selected', 'true');
  await expect(ui.pane('File')).toContainText('name: weather-skill');

  await ui.button('New chat').click();
  await expect(ui.turn(1)).toBeHidden();
  await page.goBack();
  await expect(ui.rows('Steps', 'load_skill')).toHaveAttribute('aria-selected', 'true');
});

test('the inspector shows the state, the tools and the request at each step', async ({ start, page }) => {
  const { ui } = await start();
  await ui.ask('What is the wind speed in Seattle?');
  await expect(ui.rows('Steps', 'load_skill')).toContainText(/get_wind_speed is now on offer.*prompt-cache miss/);

  await ui.openTab('State');
  await page.getByRole('tree', { name: 'Steps' }).press('Home');
  await page.keyboard.press('ArrowDown');
  await expect(ui.inspector).not.toContainText('_adk_activated_skill');
  await page.keyboard.press('ArrowDown');
  await expect(ui.inspector).toContainText('_adk_activated_skill_skills_agentset by this step["weather-skill"]');

  await ui.openTab('Tools');
  await expect(ui.button(/^get_wind_speed/)).toContainText('new');

  await ui.rows('Steps', /^get_wind_speed/).click();
  await ui.openTab('Request');
  await expect(ui.button(/result of load_skill/)).toContainText('new');
  await expect(ui.button(/result of list_skills/)).not.toContainText('new');
  await ui.button(/^\d tools .* changed$/).click();
  await expect(ui.inspector.locator('ins')).toContainText('get_wind_speed');

  await ui.openTab('JSON');
  await expect(ui.inspector).toContainText('"functionResponse"');

  await page.getByRole('combobox', { name: 'Show' }).selectOption('State and tool changes');
  await expect(ui.pane('Timeline')).toContainText('3 steps hidden');
  await expect(ui.rows('Steps')).toHaveCount(2);
});
