import { expect, test } from 'vitest';
import { startMockGemini } from '@/test/mock-gemini';
import { openModel } from '../open-model';

test.each([true, false])('sends results bare (stream: %s)', async (stream) => {
  const mock = await startMockGemini(() => [{ text: 'Hello there' }, { functionCall: { name: 'b' } }]);
  const model = await openModel('gemini-test', () => ({ apiKey: 'key', baseUrl: mock.url }));
  const reply = await model.generate(
    {
      system: 'Be brief.',
      tools: [],
      messages: [
        { role: 'user', parts: [{ text: 'Hi' }] },
        { role: 'model', parts: [{ functionCall: { id: 'fc-1', name: 'a', args: {} } }] },
        { role: 'user', parts: [{ functionResponse: { id: 'fc-1', name: 'a', response: { result: 1 } } }] },
      ],
    },
    { stream, signal: new AbortController().signal, onProgress() {} },
  );
  await mock.close();
  expect(mock.requests[0].contents[2].parts[0].functionResponse.response).toEqual({ result: 1 });
  expect(reply).toMatchObject({
    parts: [{ text: 'Hello there' }, { functionCall: { name: 'b' } }],
    servedModel: 'gemini-test-001',
  });
});
