import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { collectChanges } from './collect-changes';
import { diskFolder } from './disk-folder';
import { findProgram } from './interpreters';

let root = '';
beforeEach(() => {
  root = mkdtempSync(`${tmpdir()}/changes-`);
  mkdirSync(`${root}/work`);
  mkdirSync(`${root}/outside`);
  writeFileSync(`${root}/outside/secret`, 'canary');
});
afterEach(() => rmSync(root, { recursive: true }));

const collect = (given = {}, name = 'work') => collectChanges(diskFolder(root), name, new Map(Object.entries(given)));

test.runIf(findProgram('mkfifo'))('links and pipes are passed over', async () => {
  symlinkSync(`${root}/outside`, `${root}/work/folder`);
  symlinkSync(`${root}/outside/secret`, `${root}/work/was-a-file`);
  execFileSync('mkfifo', [`${root}/work/pipe`]);
  expect(await collect({ 'was-a-file': Buffer.from('x') })).toEqual({ changes: new Map([['was-a-file', null]]) });
  symlinkSync(`${root}/outside`, `${root}/swapped`);
  expect(await collect({ kept: Buffer.from('x') }, 'swapped')).toEqual({ changes: new Map(), uncollected: ['./'] });
});

test('a huge file is named and not read, and does not count as removed', async () => {
  writeFileSync(`${root}/work/huge`, '');
  truncateSync(`${root}/work/huge`, 200 * 1024 * 1024);
  writeFileSync(`${root}/work/small`, 'x');
  const { changes, uncollected } = await collect({ huge: Buffer.from('x') });
  expect([[...changes.keys()], uncollected]).toEqual([['small'], ['huge']]);
});

test('the number and the depth of files are bounded', async () => {
  mkdirSync(`${root}/work/${'d/'.repeat(100)}`, { recursive: true });
  mkdirSync(`${root}/work/many`);
  for (let n = 0; n < 10_050; n++) writeFileSync(`${root}/work/many/${n}`, '');
  const { changes, uncollected } = await collect();
  expect(changes.size).toBeGreaterThan(9900);
  expect(changes.size).toBeLessThanOrEqual(10_000);
  expect(uncollected).toEqual(['d/'.repeat(64), 'many/']);
});
