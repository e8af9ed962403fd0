import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { folderWith } from '@/test/workspace-folder';
import { withSizeCap } from './size-cap';

test('work that would go on is stopped once its folder is too large', async () => {
  const folder = folderWith({ big: randomBytes(200_000) });
  expect((await withSizeCap(folder, 100_000, (signal) => once(signal, 'abort'))).isOver).toBe(true);
});
