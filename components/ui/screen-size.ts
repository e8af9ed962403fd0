import { useSyncExternalStore } from 'react';

const TWO_COLUMNS_FROM = 720;
const THREE_COLUMNS_FROM = 1100;

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

/** How many of the workbench's three columns fit side by side. */
export function columnCount(): 1 | 2 | 3 {
  if (innerWidth >= THREE_COLUMNS_FROM) return 3;
  return innerWidth >= TWO_COLUMNS_FROM ? 2 : 1;
}

export function useColumnCount(): 1 | 2 | 3 {
  return useSyncExternalStore(onResize, columnCount);
}
