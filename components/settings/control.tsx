import { type ReactNode, useState } from 'react';
import { stringify } from 'yaml';
import { Select } from '@/components/ui/select';
import { Switch } from '@/components/ui/switch';
import { readYaml } from '@/lib/skills/yaml';
import type { Key } from '@/lib/workspace/edit/keys';
import type { YamlPath } from '@/lib/workspace/edit/set-value';
import type { Draft } from './draft';

export interface SettingProps {
  of: Key;
  path: YamlPath;
  draft: Draft;
}

type ControlProps = SettingProps & { attributes: { id: string; 'aria-describedby': string; 'aria-invalid': boolean } };

export function Control(props: ControlProps): ReactNode {
  const { of, path, draft, attributes } = props;
  const value = draft.get(path) ?? draft.defaultAt(path);
  if (of.kind === 'boolean')
    return <Switch {...attributes} on={value === true} onClick={() => draft.set(path, value !== true)} />;
  if (of.kind === 'switched') {
    const isOn = draft.get(path) !== undefined;
    return <Switch {...attributes} on={isOn} onClick={() => draft.set(path, isOn ? undefined : {})} />;
  }
  if (of.kind !== 'choice') return <Typed {...props} />;
  return (
    <Select {...attributes} value={String(value)} onChange={({ target }) => draft.set(path, target.value)}>
      {[...new Set([...(of.choices ?? []), String(value)])].map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </Select>
  );
}

function toText(kind: Key['kind'], value: unknown): string {
  if (value == null || ['[]', '{}'].includes(JSON.stringify(value))) return '';
  if (kind === 'names' && Array.isArray(value)) return value.join('\n');
  const isYaml = kind === 'mapping' || kind === 'value' || typeof value === 'object';
  return isYaml ? stringify(value, { version: '1.1', lineWidth: 0 }).trimEnd() : String(value);
}

/** An empty field takes its key out, which leaves the default. */
function fromText(kind: Key['kind'], text: string): { value: unknown } | { why: string } {
  if (!text.trim()) return { value: undefined };
  if (kind === 'names') return { value: text.split('\n').flatMap((line) => line.trim() || []) };
  if (kind === 'number') return { value: Number.isFinite(Number(text)) ? Number(text) : text };
  if (kind === 'text' || kind === 'prose') return { value: kind === 'text' ? text.trim() : text };
  const { value, errors } = readYaml(text);
  return errors[0] ? { why: `cannot be read at line ${errors[0].line}. ${errors[0].message}` } : { value };
}

function Typed({ of: { kind }, path, draft, attributes }: ControlProps): ReactNode {
  const [text, setText] = useState(() => draft.refusedAt(path) ?? toText(kind, draft.get(path)));

  function onChange({ target }: { target: { value: string } }): void {
    setText(target.value);
    const read = fromText(kind, target.value);
    if ('why' in read) draft.refuse(path, target.value, read.why);
    else draft.set(path, read.value);
  }

  const shared = {
    ...attributes,
    value: text,
    onChange,
    placeholder: toText(kind, draft.defaultAt(path)),
    spellCheck: kind === 'prose',
  };
  if (kind === 'text' || kind === 'number')
    return (
      <input
        {...shared}
        autoComplete="off"
        inputMode={kind === 'number' ? 'decimal' : undefined}
        className="field aria-invalid:border-bad"
      />
    );
  const font = kind === 'mapping' || kind === 'value' ? 'font-mono text-xs' : '';
  return (
    <textarea
      {...shared}
      rows={4}
      className={`field field-sizing-content block max-h-64 min-h-14 py-1.5 aria-invalid:border-bad ${font}`}
    />
  );
}
