import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { environmentFor } from './peers';
import { scratch } from './scratch';
import { SKILLYARD } from './sides';
import { type Row, timed } from './table';

const SUITES = {
  '': ['support-hours', 'current-weather', 'humidity', 'wind-speed'],
  ' without scripts': ['current-weather', 'wind-speed', 'email-signature'],
};
const ROUNDS = 5;

/** The samples' goldens through `skillyard test`, and their export through `adk test`. Of the first four, two run Python. */
export async function* replayRows(modelUrl: string): AsyncGenerator<Row> {
  const env = environmentFor(scratch(), modelUrl);

  for (const [kind, goldens] of Object.entries(SUITES)) {
    for (const size of [4, 100]) {
      const [ours, theirs] = [path.join(scratch(), 'samples'), path.join(scratch(), 'exported')];
      cpSync('skills', ours, { recursive: true });
      rmSync(path.join(ours, 'tests'), { recursive: true });
      mkdirSync(path.join(ours, 'tests'));
      for (let index = 0; index < size; index++) {
        cpSync(`skills/tests/${goldens[index % goldens.length]}.json`, path.join(ours, `tests/${index}.json`));
      }
      execFileSync(process.execPath, [SKILLYARD, 'export', ours, '--format', 'adk', '--out', theirs], {
        env,
        stdio: 'ignore',
      });
      const passAll =
        (program: string, ...args: string[]) =>
        () => {
          const printed = execFileSync(program, args, { env, encoding: 'utf8', stdio: 'pipe' });
          if (!printed.includes(`${size} passed`)) throw new Error(printed);
        };
      const samples = { Skillyard: [] as number[], 'ADK Python': [] as number[] };
      for (let round = 0; round < ROUNDS; round++) {
        samples.Skillyard.push(await timed(passAll(process.execPath, SKILLYARD, 'test', ours)));
        samples['ADK Python'].push(await timed(passAll('adk', 'test', theirs)));
      }
      yield { work: `Replay ${size} goldens${kind}, whole command`, unit: 'ms', samples, goal: 10 };
    }
  }
}
