import type { Tool } from '../tool';
import { execute } from './execute';
import { editFile, readFile, writeFile } from './file-tools';

export const environmentTools: readonly Tool[] = [execute, readFile, editFile, writeFile];

export const ENVIRONMENT_INSTRUCTION = [
  'You also have a working folder, which lasts for this whole conversation.',
  '- `Execute` runs bash there. `ReadFile`, `WriteFile` and `EditFile` work on its files; prefer them to cat, head and tail.',
  "- The user's attached files are in it. Save what you make for the user there too: anything outside it, /tmp included, is gone after each command.",
  "- Each skill's whole folder is at skills/<name>/. A path in a skill's instructions starts from that folder.",
  '- Every command starts in the working folder, with a new shell. Join steps that depend on each other with && in one call.',
  '- Run Python with python3, and JavaScript or TypeScript with node.',
  '- You cannot install anything. If a package or a program is missing, tell the user which one.',
].join('\n');
