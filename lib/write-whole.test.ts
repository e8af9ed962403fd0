import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '@/test/workspace-folder';
import { writeTestFile } from './evals/goldens/test-file';
import { replaceFile, writePrivateJson, writeWhole } from './write-whole';

const modeOf = (path) => statSync(path).mode & 0o777;

test('a write that fails leaves no draft', () => {
  const root = folderWith({ 'taken/inside': '' });
  expect(() => writeWhole(join(root, 'taken'), 'new')).toThrow();
  expect(() => writePrivateJson(join(root, 'taken'), { key: 'secret' })).toThrow();
  expect(readdirSync(root)).toEqual(['taken']);
});

test('only replaceFile writes through a link', () => {
  const root = folderWith({ target: 'old' });
  symlinkSync('target', join(root, 'link'));
  replaceFile(join(root, 'link'), 'through');
  writeWhole(join(root, 'link'), 'over');
  expect(['target', 'link'].map((name) => readFileSync(join(root, name), 'utf8'))).toEqual(['through', 'over']);
});

test.each([replaceFile, writeTestFile])('%o keeps a private file private', (write) => {
  const path = join(folderWith({ 'a.json': '{}' }), 'a.json');
  chmodSync(path, 0o600);
  write(path, '[]');
  expect([readFileSync(path, 'utf8'), modeOf(path)]).toEqual(['[]', 0o600]);
});
