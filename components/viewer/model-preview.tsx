import type { ReactNode } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import { Badge } from '@/components/ui/badge';
import { CodeSection } from '@/components/ui/code';
import { ScrollBox } from '@/components/ui/scroll-box';
import { Empty } from '@/components/ui/states';
import type { WorkspaceView } from '@/lib/server/api';
import { fillPlaceholders } from '@/lib/skills/placeholders';
import type { Skill } from '@/lib/skills/skill';
import { formatNumber } from '@/lib/trace/format';
import { estimateTokens } from '@/lib/trace/tokens';

const injectsState = (skill: Skill): boolean => skill.frontmatter.metadata.adk_inject_state === true;

function bodyOf(skill: Skill, { initialState }: WorkspaceView): string {
  return injectsState(skill) ? fillPlaceholders(skill.instructions, { state: initialState }).text : skill.instructions;
}

/** What it costs when the model gets a file: for a SKILL.md, the body. */
export function tokensOf(text: string, skill: Skill | undefined, workspace: WorkspaceView): number {
  return estimateTokens(skill ? bodyOf(skill, workspace) : text);
}

export function ModelPreview({ skill }: { skill: Skill | undefined }): ReactNode {
  const workspace = useWorkspace();
  if (!skill) return <Empty title="The model gets nothing yet">Mend the error below first.</Empty>;
  const { name, description } = skill.frontmatter;
  const body = `The body that load_skill returns${injectsState(skill) ? ', filled from the initial state' : ''}`;
  const parts = [
    { level: 'L2', title: body, text: bodyOf(skill, workspace) },
    {
      level: 'L2',
      title: 'The frontmatter and files that come with it',
      text: {
        frontmatter: skill.frontmatter,
        resources: skill.resourcePaths.length > 0 ? skill.resourcePaths : undefined,
      },
    },
    { level: 'L1', title: 'All that the catalogue says beforehand', text: `${name}\n${description}` },
  ] as const;
  return (
    <ScrollBox label="As the model gets it" className="flex-1 space-y-2 px-3.5 py-2">
      {parts.map(({ level, title, text }) => (
        <CodeSection
          key={title}
          value={text}
          title={
            <>
              <Badge tone={level}>{level}</Badge> {title} · ≈ {formatNumber(estimateTokens(text))} tokens
            </>
          }
        />
      ))}
    </ScrollBox>
  );
}
