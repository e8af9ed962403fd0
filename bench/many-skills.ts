import { zipSync } from 'fflate';

const WORDS = 'tide berth anchor cargo customs radio engine fuel chart wind pilot lock crew mooring ferry buoy'.split(
  ' ',
);

function prose(seed: number, words: number): string {
  return Array.from({ length: words }, (_, n) => WORDS[(seed * 7 + n * n + (seed >> (n % 8))) % WORDS.length]).join(
    ' ',
  );
}

/** Made-up skills of about the size of a typical public one: a body of 150 lines, and two more files. */
export function manySkills(count: number): Record<string, string> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => {
      const name = `made-up-${n}`;
      const steps = Array.from({ length: 150 }, (_, line) => `${line + 1}. Check the ${prose(n + line, 8)}.`);
      const frontmatter = `name: ${name}\ndescription: Handles ${prose(n, 20)}. Use when asked about it.\nmetadata:\n  version: "1.${n}"`;
      return [
        [
          `skills/${name}/SKILL.md`,
          `---\n${frontmatter}\n---\n\nRead references/notes.md, then run scripts/report.py.\n\n${steps.join('\n')}\n`,
        ],
        [`skills/${name}/references/notes.md`, `${prose(n, 600)}\n`],
        [`skills/${name}/scripts/report.py`, `print("${prose(n, 10)}")\n`],
      ];
    }).flat(),
  );
}

export function zipOfSkills(count: number): Uint8Array<ArrayBuffer> {
  return zipSync(
    Object.fromEntries(Object.entries(manySkills(count)).map(([name, text]) => [name, Buffer.from(text)])),
  );
}
