import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { list, load, readRequest, reply, triggerSet } from '../test/eval-model';
import { startMockGemini } from '../test/mock-gemini';
import { environmentFor } from './peers';
import { scratch } from './scratch';
import { SKILLYARD } from './sides';
import { median, type Row, timed } from './table';

const CALL_MS = 200;
const PROMPTS_OF_EACH_KIND = 10;
const RUNS = 3;
const ROUNDS = 3;
const GOAL = 1 / 5;

/** 60 trigger runs against a loopback model that takes 200 ms a call: by default, and one at a time. */
export async function* triggerRows(): AsyncGenerator<Row> {
  const model = await startMockGemini(async (body) => {
    await sleep(CALL_MS);
    const { prompt, catalogue } = readRequest(body);
    return catalogue ? (prompt.startsWith('Tide') ? load('tides') : reply('No.')) : list();
  });
  const prompts = (word: string): string[] => Array.from({ length: PROMPTS_OF_EACH_KIND }, (_, n) => `${word} ${n}`);
  const folder = scratch({
    'tides/SKILL.md': '---\nname: tides\ndescription: Use for tides.\n---\nAnswer.\n',
    'tides/evals/eval_set.json': triggerSet(prompts('Tide'), prompts('Other')),
  });
  const env = environmentFor(scratch(), model.url);

  async function run(...flags: string[]): Promise<void> {
    const command = [SKILLYARD, 'triggers', folder, '--runs', String(RUNS), '--json', ...flags];
    const { recall, precision } = JSON.parse((await promisify(execFile)(process.execPath, command, { env })).stdout);
    if (recall.k !== PROMPTS_OF_EACH_KIND * RUNS || precision.rate !== 1) throw new Error('A trigger count is wrong.');
  }

  try {
    const serial = await timed(() => run('--jobs', '1'));
    const parallel: number[] = [];
    for (let round = 0; round < ROUNDS; round++) parallel.push(await timed(run));
    const share = median(parallel) / serial;
    const work = `60 trigger runs at ${CALL_MS} ms a call`;
    yield { work: `${work}, one at a time`, unit: 'ms', samples: { Skillyard: [serial] } };
    const verdict = `${share.toFixed(2)} of that; the goal of under ${GOAL} is ${share < GOAL ? 'met' : 'missed'}`;
    yield { work: `${work}, by default (${verdict})`, unit: 'ms', samples: { Skillyard: parallel } };
  } finally {
    await model.close();
  }
}
