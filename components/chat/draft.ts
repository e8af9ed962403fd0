import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

/** What is typed and not yet sent. It lasts through a reload of the tab. */
export const useDraft = create(
  persist(() => ({ text: '' }), { name: 'skillyard.draft', storage: createJSONStorage(() => sessionStorage) }),
);

export function setDraft(text: string): void {
  useDraft.setState({ text });
}

/** Puts back prompts that were not run, ahead of whatever has been typed since. */
export function restoreToDraft(prompts: string[]): void {
  setDraft([...prompts, useDraft.getState().text].filter(Boolean).join('\n'));
}
