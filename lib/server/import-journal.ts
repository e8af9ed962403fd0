import { isAnotherProcess } from '../sessions/chats';
import type { Database } from '../sessions/database';
import { Settings } from '../sessions/settings';
import { finishLanding, type Landing } from '../workspace/import/landing';

interface Journal {
  importUnderWay: { pid: number; landing: Landing } | null;
}

/** It is kept in the data folder, because a workspace's own files could ask for any rename. */
export function noteLanding(database: Database, root: string, landing: Landing | null): void {
  new Settings<Journal>(database, root).write({ importUnderWay: landing && { pid: process.pid, landing } });
}

export function finishInterruptedImport(database: Database, root: string): void {
  const { importUnderWay } = new Settings<Journal>(database, root).read();
  if (!importUnderWay || isAnotherProcess(importUnderWay.pid)) return;
  try {
    finishLanding(root, importUnderWay.landing);
  } finally {
    noteLanding(database, root, null);
  }
}
