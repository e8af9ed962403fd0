import { expect, test } from 'vitest';
import { profile } from './seatbelt-runner';

test('the profile denies by default, lets inner folders decide, and keeps names as text', () => {
  const text = profile(['/usr', '/usr/work/.venv/lib'], ['/usr/work'], '/tmp/a") (allow default');
  expect(text).toMatch(/^\(version 1\)\n\(deny default\)/);
  expect(text).not.toContain('network');
  expect(text.split('\n').slice(-4)).toEqual([
    '(allow file-read-data (subpath "/usr"))',
    '(deny file-read-data (subpath "/usr/work"))',
    '(allow file-read-data (subpath "/usr/work/.venv/lib"))',
    '(allow file-read-data file-read-xattr file-write* (subpath "/tmp/a\\") (allow default"))',
  ]);
});
