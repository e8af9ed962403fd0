import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '@/test/workspace-folder';
import { credentialsFromEnvironment, readAddress } from './credentials';
import { KeyStore } from './key-store';

const statusOf = (keys, name) => keys.statuses().find(({ provider }) => provider === name);

test('takes the first variable that is not blank', () => {
  const env = { GOOGLE_API_KEY: ' ', GEMINI_API_KEY: 'second\r\n', GOOGLE_GENERATIVE_AI_API_KEY: 'third' };
  expect(credentialsFromEnvironment('google', env)).toEqual({ apiKey: 'second' });
});

test.each([
  ['box.test', 'http://box.test:11434'],
  [':9000', 'http://127.0.0.1:9000'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  ['[::1]', 'http://[::1]:11434'],
  ['https://box.test/ollama/', 'https://box.test/ollama'],
  ['file:///tmp', undefined],
])('reads OLLAMA_HOST=%s', (text, address) => {
  expect(readAddress('ollama', text)).toBe(address);
});

test('a saved key is private, lasts, and wins over the environment until it is forgotten', () => {
  const folder = path.join(folderWith({}), 'data');
  const env = { GOOGLE_API_KEY: 'inherited' };
  new KeyStore(folder, env).save('google', { apiKey: ' pasted\n' });
  expect(readdirSync(folder)).toEqual(['keys.json']);
  expect(statSync(path.join(folder, 'keys.json')).mode & 0o777).toBe(0o600);

  const keys = new KeyStore(folder, env);
  expect(keys.credentials('google')).toEqual({ apiKey: 'pasted' });
  expect(statusOf(keys, 'google').keySource).toBe('saved');
  keys.forget('google');
  expect(keys.credentials('google')).toEqual({ apiKey: 'inherited' });
});

test('a new address gets neither the saved key nor the inherited one', () => {
  const env = { OPENAI_COMPATIBLE_BASE_URL: 'https://a.test/v1', OPENAI_COMPATIBLE_API_KEY: 'inherited' };
  const keys = new KeyStore(folderWith({}), env);
  keys.save('compatible', { apiKey: 'pasted' });
  keys.save('compatible', { baseUrl: 'https://b.test/v1' });
  expect(keys.credentials('compatible')).toEqual({ baseUrl: 'https://b.test/v1' });
  keys.save('compatible', { baseUrl: '' });
  expect(keys.credentials('compatible')).toEqual({ baseUrl: 'https://a.test/v1', apiKey: 'inherited' });
});

test('a saved key does not follow an address that the environment sets later', () => {
  const folder = folderWith({});
  new KeyStore(folder, {}).save('google', { apiKey: 'pasted' });
  expect(
    new KeyStore(folder, { GOOGLE_GEMINI_BASE_URL: 'https://b.test' }).credentials('google').apiKey,
  ).toBeUndefined();
});

test('a page sees no key or password, and may send back what it saw', () => {
  const keys = new KeyStore(folderWith({}), { OLLAMA_HOST: 'http://me:secret@box.test?token=secret' });
  keys.save('compatible', { baseUrl: 'https://me:secret@a.test/v1/', apiKey: 'secret' });
  expect(JSON.stringify(keys.statuses())).not.toContain('secret');
  keys.save('compatible', { baseUrl: statusOf(keys, 'compatible').baseUrl });
  expect(keys.credentials('compatible')).toEqual({ baseUrl: 'https://me:secret@a.test/v1', apiKey: 'secret' });
});

test("two servers on one data folder keep each other's keys", () => {
  const folder = folderWith({});
  const [first, second] = [new KeyStore(folder, {}), new KeyStore(folder, {})];
  first.save('google', { apiKey: 'a' });
  second.save('openai', { apiKey: 'b' });
  expect(new KeyStore(folder, {}).credentials('google').apiKey).toBe('a');
});

test('refuses bad input, and keeps what it had', () => {
  const keys = new KeyStore(folderWith({}), {});
  keys.save('compatible', { baseUrl: 'https://a.test', apiKey: 'good' });
  expect(() => keys.save('compatible', { apiKey: 'a\r\nHost: b' })).toThrow(/Copy it again/);
  expect(() => keys.save('compatible', { baseUrl: 'a.test' })).toThrow(/starts with http/);
  expect(keys.credentials('compatible').apiKey).toBe('good');
});

test('names a damaged file without quoting it', () => {
  expect(() => new KeyStore(folderWith({ 'keys.json': '{"google": secret' }), {})).toThrow(
    /keys\.json is damaged\. Delete it, then enter your keys again\.$/,
  );
});
