import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import type { Key } from '@/lib/workspace/edit/keys';
import type { YamlPath } from '@/lib/workspace/edit/set-value';
import { Control, type SettingProps } from './control';
import type { Draft } from './draft';
import { SkillOrder } from './skill-order';

export function Settings({
  keys = [],
  path,
  draft,
}: {
  keys?: readonly Key[];
  path: YamlPath;
  draft: Draft;
}): ReactNode {
  return (
    <div className="space-y-4">
      {keys.map((key) => (
        <Setting key={key.key} of={key} path={[...path, key.key]} draft={draft} />
      ))}
    </div>
  );
}

/** The part of the form for one key, and for those below it. */
export function Setting(props: SettingProps): ReactNode {
  const { of, path, draft } = props;
  const id = useId();
  if (of.kind === 'group') return <Settings keys={of.keys} path={path} draft={draft} />;
  if (of.kind === 'items') return <Items {...props} />;
  if (of.kind === 'skills') return <SkillOrder {...props} />;
  const mistake = of.kind === 'switched' ? undefined : draft.mistakeAt(path);
  const hint = `${of.help}${of.kind === 'names' ? ' One on each line.' : of.kind === 'mapping' || of.kind === 'value' ? ' In YAML.' : ''}`;
  return (
    <>
      <div className="grid gap-x-8 gap-y-1.5 md:grid-cols-[2fr_3fr]">
        <div>
          <label htmlFor={id} className="font-medium">
            {of.label}
          </label>{' '}
          <code className="ml-1 text-2xs text-l2">{of.key}</code>
          <p id={`${id}-hint`} className="text-muted text-xs">
            {hint}
          </p>
        </div>
        <div className="min-w-0">
          <Control
            {...props}
            attributes={{ id, 'aria-describedby': `${id}-hint ${id}-mistake`, 'aria-invalid': !!mistake }}
          />
          <p id={`${id}-mistake`} className="text-bad text-xs not-empty:mt-1">
            {mistake}
          </p>
        </div>
      </div>
      {of.kind === 'switched' && draft.get(path) !== undefined && (
        <div className="border-l-2 pl-4">
          <Settings keys={of.keys} path={path} draft={draft} />
        </div>
      )}
    </>
  );
}

function Items({ of, path, draft }: SettingProps): ReactNode {
  const items = draft.get(path);
  const length = Array.isArray(items) ? items.length : 0;
  // Fields hold what was typed, so they start afresh when the items move up.
  const [removals, setRemovals] = useState(0);

  function remove(index: number): void {
    draft.set([...path, index], undefined);
    setRemovals(removals + 1);
  }

  return (
    <div className="space-y-3">
      <p className="text-muted">{of.help}</p>
      {Array.from({ length }, (_, index) => {
        const name = String(draft.get([...path, index, 'name']) ?? `item ${index + 1}`);
        return (
          <fieldset key={`${removals} ${index}`} aria-label={name} className="min-w-0 rounded-xl border p-3.5 pb-2">
            <Settings keys={of.keys} path={[...path, index]} draft={draft} />
            <Button look="quiet" className="-ml-2 mt-1 max-w-full" onClick={() => remove(index)}>
              <Trash2 size={14} /> <span className="truncate">Remove {name}</span>
            </Button>
          </fieldset>
        );
      })}
      <Button onClick={() => draft.set([...path, length], of.newItem ?? {})}>
        <Plus size={14} /> Add one
      </Button>
    </div>
  );
}
