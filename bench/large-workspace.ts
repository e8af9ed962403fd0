import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { timeCommand } from './command';
import { APP } from './harbour';
import { manySkills } from './many-skills';
import { environmentFor } from './peers';
import { scratch } from './scratch';
import { Server } from './server';
import { appsFolder, MODEL, SKILLYARD, skillyardSide } from './sides';

export interface LargeWorkspace {
  folder: string;
  env: NodeJS.ProcessEnv;
  server: Server;
  startMs: number;
}

/** Serves the benchmark's workspace with `size` more skills and as many goldens. One golden reads references/ports.md. */
export async function serveLarge(size: number, modelUrl: string): Promise<LargeWorkspace> {
  const evals = Array.from({ length: size / 10 }, (_, id) => ({
    id,
    prompt: 'read',
    checks: [{ type: 'contains', text: 'Right' }],
  }));
  const folder = path.join(
    appsFolder({
      ...manySkills(size),
      'skills/tides/evals/evals.json': JSON.stringify({ skill_name: 'tides', evals }),
    }),
    APP,
  );
  const env = environmentFor(scratch(), modelUrl);
  const record = async (prompt: string, model: string): Promise<string> => {
    const out = path.join(scratch(), 'trace.json');
    await timeCommand(
      [process.execPath, SKILLYARD, 'run', folder, '--model', model, '--prompt', prompt, '--out', out],
      env,
      'load_skill',
    );
    return readFileSync(out, 'utf8');
  };
  const [reading, other] = [await record('read', MODEL), await record('/knots Which knot?', 'simulator')];
  mkdirSync(path.join(folder, 'tests'));
  for (let n = 0; n < size; n++) writeFileSync(path.join(folder, `tests/${n}.json`), n === 0 ? reading : other);
  const { server, ms } = await Server.start(skillyardSide(folder), env);
  return { folder, env, server, startMs: ms };
}
