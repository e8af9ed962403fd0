import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ADK_PYTHON } from './peers';
import { scratch } from './scratch';
import { SKILLYARD } from './sides';
import { type Row, timed } from './table';

const RUNS = 7;
const COUNT_LOADED = `import pathlib, sys
from google.adk.skills import load_skill_from_dir
loaded = 0
for file in pathlib.Path(sys.argv[1]).rglob("*"):
    if file.name in ("SKILL.md", "skill.md"):
        try:
            load_skill_from_dir(file.parent)
            loaded += 1
        except ValueError:
            pass
print(loaded)`;

/** Of about 10 KB each, as public skills are. One in ten has a mistake that ADK refuses. */
function madeUpSkills(count: number): string {
  const step = (n: number): string => `${n + 1}. Compare the tide table with the harbour log, and note what differs.\n`;
  const body = `See references/tides.md.\n\n${Array.from({ length: 140 }, (_, n) => step(n)).join('')}`;
  const text = (n: number): string =>
    `---\nname: skill-${n}\ndescription: Plans passage ${n}. Use when${n % 10 ? '' : ':'} a skipper asks.\nmetadata:\n  port: Wick\n---\n${body}`;
  return scratch(Object.fromEntries(Array.from({ length: count }, (_, n) => [`skill-${n}/SKILL.md`, text(n)])));
}

/** The whole command, on the skills in the folder BENCH_SKILLS or else on made-up ones. Both sides must agree. */
export async function* validateRows(): AsyncGenerator<Row> {
  const given = process.env.BENCH_SKILLS;
  for (const folder of given ? [given] : [madeUpSkills(650), madeUpSkills(6500)]) {
    const samples = { Skillyard: [] as number[], 'ADK Python': [] as number[] };
    const run = async (side: keyof typeof samples, program: string, ...args: string[]): Promise<string> => {
      let output = '';
      samples[side].push(
        await timed(() => {
          output = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout;
        }),
      );
      return output;
    };
    let count = 0;
    for (let round = 0; round < RUNS; round++) {
      const report = await run('Skillyard', process.execPath, SKILLYARD, 'validate', folder, '--json');
      const loaded = await run('ADK Python', path.join(ADK_PYTHON, 'bin/python'), '-c', COUNT_LOADED, folder);
      const { skills } = JSON.parse(report) as { skills: { adk: boolean }[] };
      if (skills.filter(({ adk }) => adk).length !== Number(loaded)) throw new Error('The two sides disagree.');
      count = skills.length;
    }
    yield { work: `Validate ${count.toLocaleString('en-US')} skills, whole command`, unit: 'ms', samples, goal: 2 };
  }
}
