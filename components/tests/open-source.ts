import { openFile } from '@/components/data/selection';
import type { Source } from '@/lib/evals/goldens/source-of';

export function openSource({ inSkill, line }: Source): void {
  if (inSkill) openFile(inSkill.skill, inSkill.file, line);
}
