import type { RequestListener } from 'node:http';
import { onTestFinished } from 'vitest';
import { Access, type AccessOptions } from '@/lib/grants/access';
import { listenOnLoopback } from './loopback';
import { call, host, scriptedChat } from './scripted-chat';
import { type Files, workspaceFolder } from './workspace-folder';

export const execute = (command: string) => call('Execute', { command });

/** A scripted chat whose workspace has a data folder, and so can be granted things. */
export function grantedChat(files: Files, options: Partial<AccessOptions> = {}) {
  const chat = scriptedChat(files);
  const dataFolder = workspaceFolder();
  const access = new Access(host, { dataFolder, root: chat.folder, ...options });
  onTestFinished(() => access.close());
  const turn: typeof chat.turn = (replies, more) => chat.turn(replies, { host: access.host, ...more });
  return { ...chat, dataFolder, access, turn };
}

/** A server on loopback for one test. Returns its origin. */
export async function loopbackServer(listener: RequestListener): Promise<string> {
  const { url, close } = await listenOnLoopback(listener);
  onTestFinished(close);
  return url;
}
