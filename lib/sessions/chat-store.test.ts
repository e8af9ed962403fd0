import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '@/test/workspace-folder';
import { ChatStore } from './chat-store';
import { Database } from './database';

test.each(['', 'hello'])('pages of "%s" hold every chat, though all were made in one millisecond', (search) => {
  const database = new Database(folderWith());
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
  onTestFinished(() => {
    clock.mockRestore();
    database.close();
  });
  const store = new ChatStore(database, 'yard');
  const prompt = { event: { author: 'user', content: { role: 'user', parts: [{ text: 'Hello' }] } }, notes: {} };
  const ids = Array.from({ length: 450 }, (_, index) => `chat-${index}`);
  for (const id of ids) store.create({ userId: 'u', id }, {}, search ? [prompt] : []);

  const listed = [];
  for (let page = store.search(search, Number.MAX_VALUE); page.length > 0; ) {
    listed.push(...page.map(({ id }) => id));
    page = store.search(search, page.at(-1).updatedAt);
  }
  expect(listed).toEqual(ids.toReversed());
});
