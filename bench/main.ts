// npm run bench [-- <part>…] [--sides Skillyard,"ADK JS"] [--skills FOLDER]. It prints Markdown, and fails if any result is wrong.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { startMockGemini } from '../test/mock-gemini';
import { chatRows } from './browser';
import { harbourModel } from './harbour';
import { environmentFor, installPeers } from './peers';
import { replayRows } from './replay';
import { scaleFigures } from './scale';
import { scratch } from './scratch';
import { Server } from './server';
import { allSides } from './sides';
import { soakRows } from './soak';
import { GROWTH_HEADER, growthLines, HEADER, lineOf, type Row } from './table';
import { triggerRows } from './triggers';
import { startRows, turnRows } from './turns';
import { validateRows } from './validate';
import { workbenchFigures } from './workbench';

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

const SCALED_PARTS = { scale: scaleFigures, workbench: workbenchFigures };

const names = [...Object.keys(PARTS), ...Object.keys(SCALED_PARTS)];
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) throw new Error(`There is no part ${unknown}. The parts are ${names.join(', ')}.`);
const chosen = <Part>(parts: Record<string, Part>): Part[] =>
  Object.entries(parts).flatMap(([name, part]) =>
    positionals.length === 0 || positionals.includes(name) ? [part] : [],
  );

console.log(`Medians on ${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}.`);
if (chosen(PARTS).length > 0) console.log(`\n${HEADER}`);
for (const part of chosen(PARTS)) for await (const row of part()) console.log(lineOf(row));
if (chosen(SCALED_PARTS).length > 0) console.log(`\n${GROWTH_HEADER}`);
for (const part of chosen(SCALED_PARTS))
  console.log(growthLines(await part(100, model.url), await part(1000, model.url)).join('\n'));
await model.close();
