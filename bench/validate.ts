import { spawnSync } from 'node:child_process';
import { timeCommand } from './command';
import { manySkills } from './many-skills';
import { environmentFor } from './peers';
import { scratch } from './scratch';
import { SKILLYARD } from './sides';
import { inRounds, type Row } from './table';

const LOAD_ALL = `import sys
from pathlib import Path
from google.adk.skills import load_skill_from_dir
files = [file for file in Path(sys.argv[1]).rglob("*.md") if file.name in ("SKILL.md", "skill.md")]
loaded = 0
for file in files:
    try:
        load_skill_from_dir(file.parent)
        loaded += 1
    except Exception:
        pass
print(loaded, "loaded")`;

/** `folder` holds skills of one's own choice; without it, 653 are made up. */
export async function* validateRows(modelUrl: string, folder: string = scratch(manySkills(653))): AsyncGenerator<Row> {
  const env = environmentFor(scratch(), modelUrl);
  const ours = [process.execPath, SKILLYARD, 'validate', folder, '--json'];
  const { skills } = JSON.parse(
    spawnSync(ours[0], ours.slice(1), { env, encoding: 'utf8', maxBuffer: 2 ** 30 }).stdout,
  );
  const sides = [
    { name: 'Skillyard', command: ours, expected: skills.at(-1).path },
    // Both must agree on how many ADK takes.
    {
      name: 'ADK Python',
      command: ['python', '-c', LOAD_ALL, folder],
      expected: `${skills.filter(({ adk }) => adk).length} loaded`,
    },
  ] as const;
  const samples = await inRounds(sides, 5, async ({ command, expected }) => [
    await timeCommand([...command], env, expected),
  ]);
  yield { work: `Validate ${skills.length} skills, whole command`, unit: 'ms', samples, goal: 2 };
}
