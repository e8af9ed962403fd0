import { useMemo, useState } from 'react';
import * as z from 'zod';
import { readYaml } from '@/lib/skills/yaml';
import { configSchema } from '@/lib/workspace/config-schema';
import { editYaml } from '@/lib/workspace/edit/edit-yaml';
import { setValue, type YamlPath } from '@/lib/workspace/edit/set-value';
import { readConfig } from '@/lib/workspace/read-config';

const DEFAULTS = configSchema.parse({ toolset: { lifecycle: {} } });

function valueAt(root: unknown, path: YamlPath): unknown {
  return path.reduce((value, step) => (value as Record<string, unknown> | null | undefined)?.[step], root);
}

/** The text of agent.yaml as the form changes it. */
export interface Draft {
  text: string;
  /** Every mistake, as a sentence. */
  mistakes: string[];
  /** As it is written: undefined if the key is not there. */
  get(path: YamlPath): unknown;
  defaultAt(path: YamlPath): unknown;
  mistakeAt(path: YamlPath): string | undefined;
  set(path: YamlPath, value: unknown): void;
  /** Notes that what is typed in a field cannot be read, until its next `set`. */
  refuse(path: YamlPath, typed: string, why: string): void;
  refusedAt(path: YamlPath): string | undefined;
}

export function useDraft(original: string): Draft {
  // Each keystroke in a field starts from the text before that field was touched, so a half-typed value costs no comment.
  const [state, setState] = useState({ text: original, before: original, field: '' });
  const [unreadable, setUnreadable] = useState<Record<string, { typed: string; why: string }>>({});
  const { text } = state;
  const { value, problems } = useMemo(
    () => ({ value: readYaml(text).value, problems: readConfig(text).problems }),
    [text],
  );
  const mistakes = [
    ...Object.entries(unreadable).map(([field, { why }]) => `${field} ${why}`),
    ...problems.map(({ message }) => message),
  ];
  const nameOf = (path: YamlPath): string => z.core.toDotPath([...path]);
  return {
    text,
    mistakes,
    get: (path) => valueAt(value, path),
    defaultAt: (path) => valueAt(DEFAULTS, path),
    mistakeAt: (path) =>
      mistakes.find((message) => [' ', '.', '['].some((next) => message.startsWith(nameOf(path) + next))),
    set(path, next) {
      const field = nameOf(path);
      // Taking out an item renumbers the rest, so the same path is then another field.
      const isItem = typeof path.at(-1) === 'number';
      const before = state.field === field && !isItem ? state.before : text;
      setState({ field, before, text: editYaml(before, (document) => setValue(document, path, next)) });
      const gone = isItem && next === undefined ? nameOf(path.slice(0, -1)) : field;
      setUnreadable(Object.fromEntries(Object.entries(unreadable).filter(([each]) => !each.startsWith(gone))));
    },
    refuse: (path, typed, why) => setUnreadable({ ...unreadable, [nameOf(path)]: { typed, why } }),
    refusedAt: (path) => unreadable[nameOf(path)]?.typed,
  };
}
