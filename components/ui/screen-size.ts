import { create } from 'zustand';

const TWO_COLUMNS_FROM = 720;
const THREE_COLUMNS_FROM = 1100;

function measure(): 1 | 2 | 3 {
  if (globalThis.innerWidth >= THREE_COLUMNS_FROM) return 3;
  return globalThis.innerWidth >= TWO_COLUMNS_FROM ? 2 : 1;
}

/** How many of the workbench's three columns fit side by side. */
export const useColumnCount = create(measure);

export const columnCount = useColumnCount.getState;

globalThis.addEventListener?.('resize', () => useColumnCount.setState(measure()));
