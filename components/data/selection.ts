import { create } from 'zustand';
import { columnCount } from '@/components/ui/screen-size';

const KEYS = [
  'workspace',
  'chat',
  'user',
  'step',
  'skill',
  'file',
  'line',
  'side',
  'tab',
  'pane',
  'test',
  'replay',
  'play',
  'suite',
  'view',
  'evalset',
  'batch',
  'case',
  'front',
  'full',
] as const;

/**
 * What the person is looking at, mirrored in the page's address. `skill` is a skill's id and `file` a path in it;
 * `side` and `tab` are the tabs of the sidebar and the inspector; `pane` is the one in front on a small screen.
 * `full` gives the file the whole of its column.
 * `test` is a test's id; `replay` shows the chat's replay, and `play` makes the person the model.
 * In the Evals tab, `suite` is a skill's name and `view` its page; `front` puts the chat in front of that page.
 */
export type Selection = Partial<Record<(typeof KEYS)[number], string>>;

/** Browsers refuse a page that rewrites its address as fast as a held arrow key repeats. */
const ADDRESS_DELAY_MS = 80;

function fromAddress(): Selection {
  const query = new URLSearchParams(globalThis.location?.search);
  return Object.fromEntries(KEYS.map((key) => [key, query.get(key) ?? undefined]));
}

function toAddress(selection: Selection): string {
  const query = new URLSearchParams(KEYS.flatMap((key) => (selection[key] ? [[key, selection[key]]] : [])));
  return query.size > 0 ? `?${query}` : location.pathname;
}

export const useSelection = create<Selection>(fromAddress);

globalThis.addEventListener?.('popstate', () => useSelection.setState(fromAddress()));

let addressTimer: ReturnType<typeof setTimeout> | undefined;

/** Going to another chat or workspace is a step for the Back button; the rest is not. */
export function select(change: Selection): void {
  const before = useSelection.getState();
  useSelection.setState(change);
  const after = useSelection.getState();
  clearTimeout(addressTimer);
  if (
    after.chat !== before.chat ||
    after.test !== before.test ||
    after.front !== before.front ||
    after.workspace !== before.workspace
  ) {
    history.replaceState(null, '', toAddress(before));
    history.pushState(null, '', toAddress(after));
  } else {
    const write = (): void => history.replaceState(null, '', toAddress(useSelection.getState()));
    addressTimer = setTimeout(write, ADDRESS_DELAY_MS);
  }
}

const NO_CHAT = {
  full: undefined,
  chat: undefined,
  user: undefined,
  step: undefined,
  test: undefined,
  replay: undefined,
};
const NO_FILE = { full: undefined, skill: undefined, file: undefined, line: undefined };

/** With room for two columns or more, the chat and the file above it are always in view. */
function chatInFront(): Selection {
  const front = useSelection.getState().side === 'evals' ? 'chat' : undefined;
  return columnCount() === 1 ? { pane: undefined, front } : { front };
}

export function openWorkspace(workspace: string | undefined): void {
  select({ workspace, ...NO_CHAT, ...NO_FILE });
}

export function openChat(workspace: string, chat: string, user?: string): void {
  select({ ...NO_CHAT, workspace, chat, user, ...chatInFront() });
}

export function openNewChat(): void {
  select({ ...NO_CHAT, ...chatInFront() });
}

export function openTest(test: string): void {
  const before = useSelection.getState();
  select({ ...NO_CHAT, test, step: test === before.test ? before.step : undefined, side: 'tests', ...chatInFront() });
}

export function closeReplay(): void {
  select({ test: undefined, replay: undefined, step: undefined });
}

export function openFile(skill: string, file: string, line?: number): void {
  select({ skill, file, line: line?.toString(), ...chatInFront() });
}

export function closeFile(): void {
  select(NO_FILE);
}
