import { setTimeout as sleep } from 'node:timers/promises';
import type { Wire } from '../test/mock-server';
import { APP, type Job } from './harbour';
import { environmentFor } from './peers';
import { scratch } from './scratch';
import { Server } from './server';
import type { Side } from './sides';
import { inRounds, type Row, timed } from './table';

const EVENTS_PER_TURN = 8;

/** The first start of each side fills its caches, and is not counted. */
export async function* startRows(sides: Side[], modelUrl: string): AsyncGenerator<Row> {
  const [time, memory, tree]: Row['samples'][] = [{}, {}, {}];
  const environments = sides.map(() => environmentFor(scratch(), modelUrl));
  for (let round = 0; round <= 7; round++) {
    for (const [n, side] of sides.entries()) {
      const { server, ms } = await Server.start(side, environments[n]);
      await sleep(500);
      const measured = [
        [time, ms],
        [memory, server.memory('own')],
        [tree, server.memory('tree')],
      ] as const;
      if (round > 0)
        for (const [samples, value] of measured) samples[side.name] = [...(samples[side.name] ?? []), value];
      await server.stop();
    }
  }
  yield { work: 'Start to first finished turn', unit: 'ms', samples: time, goal: 2 };
  yield { work: 'Memory after it', unit: 'MB', samples: memory, goal: 1 };
  yield { work: 'The same, with child processes', unit: 'MB', samples: tree };
}

async function freshTurns(server: Server, job: Job, count: number, pauseMs = 0): Promise<number[]> {
  const times: number[] = [];
  for (let n = 0; n < count; n++) {
    const session = await server.newSession();
    if (pauseMs) await sleep(pauseMs);
    times.push(await timed(() => server.turn(session, job)));
  }
  return times;
}

async function crowd(server: Server, clients: number, turnsEach: number): Promise<number[]> {
  const lists = await Promise.all(
    Array.from({ length: clients }, () => Promise.all(Array.from({ length: turnsEach }, () => server.newSession()))),
  );
  const play = async (sessions: string[]): Promise<void> => {
    for (const session of sessions) await server.turn(session, 'read');
  };
  return [(await timed(() => Promise.all(lists.map(play)))) / (clients * turnsEach)];
}

/** ADK JS ignores the events of a new session, so its long chat is played; the others are given a copy. */
export async function longSession(server: Server, events: number): Promise<string> {
  const session = await server.newSession();
  for (let n = 0; n < (server.name === 'ADK JS' ? events / EVENTS_PER_TURN : 1); n++)
    await server.turn(session, 'read');
  if (server.name === 'ADK JS') return session;
  const turn: Wire[] = (await server.ask('GET', `/apps/${APP}/users/user/sessions/${session}`)).events;
  const copy = (n: number): Wire[] =>
    turn.map(({ author, content }, position) => ({
      id: `copy-${n}-${position}`,
      invocationId: `copy-${n}`,
      author,
      content: JSON.parse(JSON.stringify(content).replaceAll('"id":"', `"id":"copy-${n}-`)),
    }));
  return server.newSession({ events: Array.from({ length: events / EVENTS_PER_TURN }, (_, n) => copy(n)).flat() });
}

async function longTurns(servers: Server[], events: number): Promise<Row['samples']> {
  const sessions = new Map<Server, string>();
  for (const server of servers) sessions.set(server, await longSession(server, events));
  return inRounds(servers, 7, async (server) => [
    await timed(async () => {
      if ((await server.turn(sessions.get(server) ?? '', 'read')) < events)
        throw new Error(`${server.name} lost part of the history.`);
    }),
  ]);
}

export async function* turnRows(servers: Server[]): AsyncGenerator<Row> {
  const row = (work: string, samples: Row['samples'], goal?: number): Row => ({ work, unit: 'ms', samples, goal });
  yield row('Turn of four model calls', await inRounds(servers, 6, (server) => freshTurns(server, 'read', 50)), 2);
  for (const [job, name] of [
    ['python', 'Python'],
    ['bash', 'bash'],
  ] as const) {
    yield row(
      `Turn with a ${name} script, back to back`,
      await inRounds(servers, 3, (server) => freshTurns(server, job, 20)),
      2,
    );
    yield row(
      `Turn with a ${name} script, 100 ms apart`,
      await inRounds(servers, 3, (server) => freshTurns(server, job, 8, 100)),
      2,
    );
  }
  yield row('16 clients, per turn', await inRounds(servers, 5, (server) => crowd(server, 16, 5)), 2);
  yield row('Turn after 1,000 events', await longTurns(servers, 1000), 2);
  yield row(
    'Turn after 10,000 events',
    await longTurns(
      servers.filter(({ name }) => name === 'Skillyard'),
      10_000,
    ),
  );
}
