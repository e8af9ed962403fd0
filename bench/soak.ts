import type { Server } from './server';
import { median, type Row, timed } from './table';

const CLIENTS = 32;
const TURNS = 10_000;
const TURNS_PER_CHAT = 5;

/** Every turn is checked, so one error ends the benchmark. One in fifty runs a script. */
export async function* soakRows(server: Server): AsyncGenerator<Row> {
  const memory: number[] = [];
  let begun = 0;
  const client = async (): Promise<void> => {
    let session = '';
    for (let own = 0; begun < TURNS; own++) {
      const number = ++begun;
      if (own % TURNS_PER_CHAT === 0) session = await server.newSession();
      await server.turn(session, number % 100 === 0 ? 'python' : number % 50 === 0 ? 'bash' : 'read');
      if (number % 100 === 0) memory.push(server.memory('own'));
    }
  };
  const ms = await timed(() => Promise.all(Array.from({ length: CLIENTS }, client)));
  yield { work: '32 clients and 10,000 turns, per turn', unit: 'ms', samples: { Skillyard: [ms / TURNS] } };
  for (const from of [20, 50, 80]) {
    const work = `Memory during turns ${from / 10},000 to ${from / 10 + 2},000`;
    yield { work, unit: 'MB', samples: { Skillyard: [median(memory.slice(from, from + 20))] } };
  }
}
