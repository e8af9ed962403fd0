import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useChatAddress } from '@/components/data/open-chat';
import { answersToItsName, useWorkspace } from '@/components/data/workspace';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { languageOf } from '@/lib/toolset/scripts/languages';
import { shellLine } from '@/lib/trace/shell-line';
import type { Step } from '@/lib/trace/step';
import { ownerOf } from '@/lib/workspace/edit/owner';

const RunDialog = lazyDialog(async () => (await import('./run-dialog')).RunDialog);

/** For a step that ran a skill's script or a command. */
export function RunAgainButton({ step, isReplay }: { step: Step; isReplay: boolean }): ReactNode {
  const chat = useChatAddress();
  const [open, setOpen] = useState(false);
  const { tool, name, skill, file, notes, entryIndex } = step;
  const script = tool === 'run_skill_script' && skill && file ? { skill, file } : undefined;
  if (!notes?.script || (!script && name !== 'Execute')) return null;
  const args = notes.script.command.slice(2);
  return (
    <>
      <Button look="link" className="-mx-1.5" onClick={() => setOpen(true)}>
        {script ? 'Run with other arguments' : 'Run another way'}
      </Button>
      {open && (
        <RunDialog
          script={script}
          line={script ? shellLine(args) : args.join()}
          chat={chat && !isReplay ? { ...chat, before: entryIndex } : undefined}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** For a file in the editor, if it is a script of a skill that is on offer. */
export function RunFileButton({ path }: { path: string }): ReactNode {
  const owner = ownerOf(useWorkspace().skills, path);
  const chat = useChatAddress();
  const [open, setOpen] = useState(false);
  if (!languageOf(path) || !owner?.name || !answersToItsName(owner)) return null;
  const script = { skill: owner.name, file: owner.id === '.' ? path : path.slice(owner.id.length + 1) };
  return (
    <>
      <Button look="quiet" title="Run this script by itself" onClick={() => setOpen(true)}>
        <Play size={12} /> Run
      </Button>
      {open && <RunDialog script={script} chat={chat} onClose={() => setOpen(false)} />}
    </>
  );
}
