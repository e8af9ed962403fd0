import { writeText } from '../../skills/yaml/write';

interface Template {
  label: string;
  summary: string;
  body: string;
  files: Record<string, string>;
}

export const TEMPLATES = {
  instructions: {
    label: 'Instructions only',
    summary: 'One SKILL.md that tells the model what to do.',
    body: '1. Work out what the user needs. If something is missing, ask for it.\n2. Answer in a few sentences.\n',
    files: {},
  },
  reference: {
    label: 'With a reference',
    summary: 'The model reads the details only when it needs them.',
    body: '1. Read `references/guide.md`.\n2. Answer from the guide. If it does not cover the question, say so.\n',
    files: { 'references/guide.md': '# Guide\n\nPut the facts, rules and examples that the model needs here.\n' },
  },
  script: {
    label: 'With a script',
    summary: 'The model runs a Python script in the sandbox.',
    body: "1. Run `scripts/main.py` with `--text` set to the user's text.\n2. Report what it prints.\n",
    files: {
      'scripts/main.py': `import argparse
import json

parser = argparse.ArgumentParser(description="Measures a text.")
parser.add_argument("--text", required=True, help="The text to measure.")
args = parser.parse_args()

print(json.dumps({"characters": len(args.text), "words": len(args.text.split())}))
`,
    },
  },
} satisfies Record<string, Template>;

export type TemplateId = keyof typeof TEMPLATES;

export const TEMPLATE_IDS = Object.keys(TEMPLATES) as TemplateId[];

export function filesFromTemplate(id: TemplateId, name: string, description: string): Record<string, string> {
  const { body, files } = TEMPLATES[id];
  const frontmatter = `name: ${writeText(name)}\ndescription: ${writeText(description.trim().replace(/\s+/g, ' '))}`;
  return { 'SKILL.md': `---\n${frontmatter}\n---\n\n${body}`, ...files };
}
