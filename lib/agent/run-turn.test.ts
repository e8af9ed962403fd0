import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { call, load, read, script, scriptedChat, unload } from '@/test/scripted-chat';
import { skillFile, writeFiles } from '@/test/workspace-folder';
import { ModelError } from '../models/model';
import { pastRequest } from './request';

const PNG = Uint8Array.from([0x89, 0x50, 0x4e, 0x47]);
const files = { 'a/SKILL.md': skillFile('a'), 'a/assets/a.png': PNG };

describe('a turn', () => {
  it('numbers events, turns and calls through the whole session', async () => {
    const chat = scriptedChat(files);
    await chat.turn([call('nope')]);
    const { entries } = await chat.turn([load('a')]);
    expect(entries.map(({ event }) => `${event.id} ${event.invocationId}`)).toEqual([
      'e-5 i-2',
      'e-6 i-2',
      'e-7 i-2',
      'e-8 i-2',
    ]);
    expect(entries[2].event.content.parts[0].functionResponse.id).toBe('fc-2');
  });

  it.each([
    [{ parts: [], finishReason: 'STOP' }, 'MODEL_RETURNED_NO_CONTENT'],
    [{ parts: [{ text: ' ' }, { text: 'Hm.', thought: true }], finishReason: 'STOP' }, 'MODEL_RETURNED_NO_CONTENT'],
    [{ parts: [], finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage: 'Bad call' }, 'MALFORMED_FUNCTION_CALL'],
    [new ModelError('QUOTA', 'Wait.'), 'QUOTA'],
    [new Error('A fault of ours.'), 'INTERNAL_ERROR'],
  ])('records an ending that says nothing, and keeps it from the model: %o', async (reply, code) => {
    const chat = scriptedChat(files);
    const { last } = await chat.turn([load('a'), reply]);
    expect(last).toMatchObject({ errorCode: code, errorMessage: expect.any(String) });
    await chat.turn([]);
    expect(chat.requests.at(-1).messages.map(({ role }) => role)).toEqual(['user', 'model', 'user', 'user']);
  });

  it('stops a model that never finishes', async () => {
    const chat = scriptedChat(files);
    const { last } = await chat.turn(Array(9).fill(call('list_skills')), { maxModelCalls: 3 });
    expect(chat.requests).toHaveLength(3);
    expect(last.errorCode).toBe('MODEL_CALL_LIMIT');
  });

  it('answers the running call when it is stopped', async () => {
    const chat = scriptedChat({ ...files, 'a/scripts/x.py': "import time\nprint('begun')\ntime.sleep(60)" });
    const abort = new AbortController();
    const { results, last } = await chat.turn([script('a', 'x.py')], {
      signal: abort.signal,
      onProgress: () => abort.abort(),
    });
    expect(results).toMatchObject([
      { status: 'error', stdout: expect.stringContaining('begun'), stderr: 'The user stopped the script.' },
    ]);
    expect(last.errorCode).toBe('STOPPED');
  });

  it.each(['/a Do this.', '/skill a Do this.'])('forces a load for %s', async (prompt) => {
    const chat = scriptedChat(files);
    const { entries, results } = await chat.turn([], { prompt });
    expect(entries[0].event.content.parts).toEqual([{ text: 'Do this.' }]);
    expect(entries[1].notes).toEqual({ forced: true });
    expect(results).toMatchObject([{ skill_name: 'a', instructions: 'Do it.' }]);
    expect(chat.requests).toHaveLength(1);
  });

  it('takes any other slash for text', async () => {
    const { entries } = await scriptedChat(files).turn([], { prompt: '/etc is a folder' });
    expect(entries.map(({ event }) => event.content.parts)).toEqual([
      [{ text: '/etc is a folder' }],
      [{ text: 'Done.' }],
    ]);
  });
});

describe('requests', () => {
  it('carry a binary file, byte for byte, in the next request only', async () => {
    const chat = scriptedChat(files);
    await chat.turn([read('a', 'assets/a.png'), call('list_skills')]);
    expect(chat.requests[1].messages.at(-1).parts[1]).toEqual({
      inlineData: { mimeType: 'image/png', data: 'iVBORw==' },
    });
    expect(JSON.stringify(chat.requests[2])).not.toContain('inlineData');
  });

  it('carry the words of a Word file, and the size of any other', async () => {
    const xml = '<w:p><w:t>Fish &amp;</w:t><w:t xml:space="preserve"> chips</w:t></w:p><w:p><w:t>Peas</w:t></w:p>';
    const chat = scriptedChat({
      ...files,
      'a/assets/a.docx': zipSync({ 'word/document.xml': strToU8(xml) }),
      'a/assets/b.docx': PNG,
    });
    await chat.turn([[read('a', 'assets/a.docx'), read('a', 'assets/b.docx')]]);
    expect(chat.requests[1].messages.slice(-2).map(({ parts }) => parts[1].text)).toEqual([
      'Fish & chips\nPeas',
      expect.stringContaining('4 bytes'),
    ]);
  });

  it('can each be built again exactly, whatever has changed since', async () => {
    const chat = scriptedChat({ ...files, 'agent.yaml': 'instruction: First.\ntoolset: {lifecycle: {}}' });
    const signed = { parts: [load('a')], finishReason: 'STOP', providerData: { id: 'theirs' } };
    await chat.turn([signed, read('a', 'assets/a.png'), unload('a')]);
    writeFiles(chat.folder, { 'agent.yaml': 'instruction: Second.', 'a/assets/a.png': Uint8Array.from([255]) });
    await chat.turn([load('a')]);
    const entries = JSON.parse(JSON.stringify(chat.session.entries));
    expect(entries.flatMap((_, index) => pastRequest(entries, index, chat.blobs) ?? [])).toEqual(chat.requests);
    expect(chat.requests[5].messages[1].providerData).toEqual({ id: 'theirs' });
  });
});
