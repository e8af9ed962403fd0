// npm run bench [-- <part>…] [--sides Skillyard,"ADK JS"] [--skills FOLDER]. It prints Markdown, and fails if any result is wrong.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { startMockGemini } from '../test/mock-gemini';
import { chatRows } from './browser';
import { harbourModel } from './harbour';
import { environmentFor, installPeers } from './peers';
import { replayRows } from './replay';
import { scratch } from './scratch';
import { Server } from './server';
import { allSides } from './sides';
import { soakRows } from './soak';
import { HEADER, lineOf, type Row } from './table';
import { triggerRows } from './triggers';
import { startRows, turnRows } from './turns';
import { validateRows } from './validate';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { sides: { type: 'string' }, skills: { type: 'string' } },
});
installPeers();
const sides = allSides().filter(({ name }) => values.sides?.split(',').includes(name) ?? true);
const model = await startMockGemini((body) => {
  model.requests.length = 0;
  return harbourModel(body);
});

async function* withServers(rows: (servers: Server[]) => AsyncGenerator<Row>): AsyncGenerator<Row> {
  const servers: Server[] = [];
  for (const side of sides) servers.push((await Server.start(side, environmentFor(scratch(), model.url))).server);
  yield* rows(servers);
  await Promise.all(servers.map((server) => server.stop()));
}

const PARTS: Record<string, () => AsyncGenerator<Row>> = {
  start: () => startRows(sides, model.url),
  replay: () => replayRows(model.url),
  turns: () => withServers(turnRows),
  triggers: triggerRows,
  validate: () => validateRows(model.url, values.skills),
  chat: () => withServers(chatRows),
  soak: () => withServers(([ours]) => soakRows(ours)),
};

const unknown = positionals.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part ${unknown}. The parts are ${Object.keys(PARTS).join(', ')}.`);

console.log(`Medians on ${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}.\n\n${HEADER}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  for await (const row of PARTS[name]()) console.log(lineOf(row));
}
await model.close();
