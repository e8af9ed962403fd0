import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { openDialog } from '@/components/data/dialog';
import { useSend } from '@/components/data/send';
import { useStatus, useWorkspace } from '@/components/data/workspace';
import { openModelDialog } from '@/components/models/model-button';
import { SIMULATOR_NOTE } from '@/components/models/model-id';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { SIMULATOR } from '@/lib/models/catalogue';
import { count } from '@/lib/trace/format';
import { focusComposer } from './composer';

const HEADING = 'font-semibold text-lg tracking-tight';

export function Welcome(): ReactNode {
  const { model } = useStatus();
  const { agentName, skills, suggestedPrompts } = useWorkspace();
  const { send, busy } = useSend();
  const offered = skills.filter(({ standing, source }) => standing === 'offered' && source !== 'registry').length;

  function ask(text: string): void {
    send({ text });
    focusComposer();
  }

  return (
    <div className="fades-below flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto w-full max-w-lg space-y-4 px-3.5 py-5">
        {skills.length === 0 ? (
          <FirstSkill />
        ) : (
          <div>
            <h3 className={HEADING}>See which skill the agent reaches for</h3>
            <p className="mt-1 text-muted">
              <code className="text-xs">{agentName}</code> has {count(offered, 'skill')} on offer. Ask it something, and
              follow each step in the timeline.
            </p>
          </div>
        )}
        {suggestedPrompts.length > 0 && (
          <ul aria-label="Suggested prompts" className="divide-y overflow-hidden rounded-xl border">
            {[...new Set(suggestedPrompts)].map((text) => (
              <li key={text}>
                <button
                  type="button"
                  disabled={busy}
                  onClick={() => ask(text)}
                  className="group flex w-full items-center justify-between gap-3 px-3.5 py-2.5 text-left hover:bg-hover"
                >
                  <span className="line-clamp-2 wrap-anywhere">{text}</span>
                  <ArrowRight size={14} className="shrink-0 text-muted group-hover:text-accent" />
                </button>
              </li>
            ))}
          </ul>
        )}
        {model === SIMULATOR && (
          <Notice
            tone="info"
            action={
              <Button look="link" onClick={openModelDialog}>
                Choose a model
              </Button>
            }
          >
            {SIMULATOR_NOTE} Skills and scripts run for real.
          </Notice>
        )}
      </div>
    </div>
  );
}

function FirstSkill(): ReactNode {
  return (
    <div>
      <h3 className={HEADING}>Start with a skill</h3>
      <p className="mt-1 text-muted">
        A skill is a folder with a SKILL.md. Add one, then ask the agent something that calls for it.
      </p>
      <div className="mt-3 flex flex-wrap gap-2">
        <Button look="primary" onClick={() => openDialog({ kind: 'new-skill' })}>
          Write a skill
        </Button>
        <Button onClick={() => openDialog({ kind: 'import', start: { way: 'files' } })}>Import skills</Button>
      </div>
    </div>
  );
}
