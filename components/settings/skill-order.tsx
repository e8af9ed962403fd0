import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useWorkspace } from '@/components/data/workspace';
import { Badge } from '@/components/ui/badge';
import { Button, IconButton } from '@/components/ui/button';
import { Select } from '@/components/ui/select';
import { safeRelativePath } from '@/lib/skills/paths';
import type { SettingProps } from './control';

const SHOWN_AT_FIRST = 100;

const nameOf = (entry: unknown): string =>
  String(typeof entry === 'object' ? (entry as { name?: unknown } | null)?.name : entry);

/** The `skills` list: which skills are in the catalogue, and in which order. */
export function SkillOrder({ of, path, draft }: SettingProps): ReactNode {
  const folders = useWorkspace().skills.flatMap(({ id, source }) => (source === 'folder' ? [id] : []));
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const written = draft.get(path);
  const list: unknown[] | undefined = Array.isArray(written) ? written : undefined;
  const listed = new Set(list?.map((entry) => typeof entry === 'string' && (safeRelativePath(entry) || '.')));
  const left = folders.filter((folder) => !listed.has(folder));
  const hasInline = listed.has(false);
  const move = (index: number, to: number): void => {
    if (list && to >= 0 && to < list.length) draft.set(path, list.toSpliced(index, 1).toSpliced(to, 0, list[index]));
  };
  return (
    <div className="space-y-3">
      <p className="text-muted">{of.help}</p>
      <label className="flex items-center gap-2">
        <input
          type="checkbox"
          checked={!list}
          disabled={hasInline}
          onChange={() => draft.set(path, list ? undefined : folders)}
          className="size-4 shrink-0 accent-accent"
        />
        Offer every skill in the workspace{hasInline && ' (not while the list holds an inline skill)'}
      </label>
      {!!list?.length && (
        <ol className="divide-y rounded-lg border">
          {list.slice(0, shown).map((entry, index) => {
            const name = nameOf(entry);
            const isRepeat = list.findIndex((other) => nameOf(other) === name) < index;
            return (
              <li key={isRepeat ? index : `:${name}`} className="flex items-center gap-1 py-1 pr-1.5 pl-3">
                <span className="mr-1 truncate font-mono text-xs">{name}</span>
                {typeof entry !== 'string' && <Badge tone="muted">inline</Badge>}
                <IconButton
                  icon={ArrowUp}
                  label={`Move ${name} up`}
                  className="ml-auto"
                  onClick={() => move(index, index - 1)}
                />
                <IconButton icon={ArrowDown} label={`Move ${name} down`} onClick={() => move(index, index + 1)} />
                <IconButton
                  icon={X}
                  label={typeof entry === 'string' ? `Leave out ${name}` : `Delete ${name}`}
                  onClick={() => draft.set(path, list.toSpliced(index, 1))}
                />
              </li>
            );
          })}
        </ol>
      )}
      {list && list.length > shown && (
        <Button look="link" onClick={() => setShown(list.length)}>
          Show the other {list.length - shown}
        </Button>
      )}
      {list && left.length > 0 && (
        <Select aria-label="Add a skill" value="" onChange={({ target }) => draft.set(path, [...list, target.value])}>
          <option value="">Add a skill…</option>
          {left.map((folder) => (
            <option key={folder}>{folder}</option>
          ))}
        </Select>
      )}
    </div>
  );
}
