import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { docAt, forgetDoc, type Home, isUnsaved } from './documents';

const MOST_TABS = 8;

/** The paths that are open, by the workspace's folder. */
export const useTabs = create<Record<string, string[]>>()(
  persist(() => ({}), { name: 'skillyard.tabs', storage: createJSONStorage(() => sessionStorage) }),
);

export function tabsOf(home: Home): string[] {
  return useTabs.getState()[home.folder] ?? [];
}

export function setTabs(home: Home, paths: string[]): void {
  const closed = tabsOf(home).filter((path) => !paths.includes(path));
  useTabs.setState({ [home.folder]: [...new Set(paths)] });
  for (const path of closed) if (docAt(home, path) && !isUnsaved(docAt(home, path))) forgetDoc(home, path);
}

/** The oldest tab with nothing unsaved makes room. */
export function addTab(home: Home, path: string): void {
  const tabs = tabsOf(home);
  if (tabs.includes(path)) return;
  const oldest = tabs.length >= MOST_TABS && tabs.find((each) => !isUnsaved(docAt(home, each)));
  setTabs(home, [...tabs.filter((each) => each !== oldest), path]);
}
