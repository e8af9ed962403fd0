import { geminiError } from '@/test/mock-gemini';
import { expect, test } from './support/fixtures';
import { inOrder, say } from './support/scripted';

test('a wrong key is explained, and the chat goes on with the right one', async ({ start, page }) => {
  const refusal = geminiError(400, 'INVALID_ARGUMENT', 'API key not valid.', [{ reason: 'API_KEY_INVALID' }]);
  const { ui } = await start({
    keyless: true,
    gemini: (_body, { headers }) => (headers['x-goog-api-key'] === 'right-secret' ? say('Welcome') : refusal),
  });
  const enterKey = async (key: string) => {
    await ui.dialog.getByLabel('API key').fill(key);
    await ui.button('Use this model').click();
    await expect(ui.dialog).toBeHidden();
  };

  await ui.button('Choose a model').click();
  await page.getByRole('radio', { name: 'Gemini' }).check();
  await enterKey('wrong-secret');
  await ui.send('Hello');
  await expect(ui.turn(1)).toContainText(/The model call failed.*key/s);

  await ui.button('Model settings').click();
  await enterKey('right-secret');
  await ui.button('Retry').click();
  await expect(ui.turn(2)).toContainText('Welcome');
  expect(await page.content()).not.toContain('-secret');

  await ui.button(/^Model:/).click();
  await ui.button('Forget the key').click();
  await expect(page.getByRole('radio', { name: 'Gemini Needs a key' })).toBeChecked();
});

test('a quota counts down, and the turn then goes on', async ({ start, page }) => {
  const retry = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '2.5s' };
  const { ui } = await start({
    gemini: inOrder(geminiError(429, 'RESOURCE_EXHAUSTED', 'Too many requests.', [retry])),
  });
  await ui.send('Hello');
  await expect(page.getByRole('timer')).toHaveText(/Trying again in \d s/);
  await expect(ui.turn(1)).toContainText('Done.');
});

test('an empty reply is shown, with Retry', async ({ start }) => {
  const { ui } = await start({ gemini: inOrder([]) });
  await ui.send('Hello');
  await expect(ui.turn(1)).toContainText('The model gave an empty reply');
  await ui.button('Retry').click();
  await expect(ui.turn(2)).toContainText('Done.');
});
