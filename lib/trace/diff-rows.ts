import { diffArrays } from 'diff';

/** An item of the left list, of the right one, or of both. */
export interface Pair<Item> {
  left?: Item;
  right?: Item;
  /** The two have one key. */
  matched: boolean;
}

const TIMEOUT_MS = 500;

/** Lines two lists up by their longest common run of keys. What lies between matches is paired off in order. */
export function align<Item>(
  left: readonly Item[],
  right: readonly Item[],
  keyOf: (item: Item) => string,
): Pair<Item>[] {
  const runs = diffArrays(left.map(keyOf), right.map(keyOf), { timeout: TIMEOUT_MS }) ?? [];
  const pairs: Pair<Item>[] = [];
  let [l, r, leftEnd, rightEnd] = [0, 0, 0, 0];
  const catchUp = (matched: boolean): void => {
    while (l < leftEnd || r < rightEnd) {
      pairs.push({ left: l < leftEnd ? left[l++] : undefined, right: r < rightEnd ? right[r++] : undefined, matched });
    }
  };
  for (const { added, removed, count } of runs) {
    if (!added && !removed) catchUp(false);
    if (!added) leftEnd += count;
    if (!removed) rightEnd += count;
    if (!added && !removed) catchUp(true);
  }
  [leftEnd, rightEnd] = [left.length, right.length];
  catchUp(false);
  return pairs;
}

export interface Line {
  /** From 1. */
  number: number;
  text: string;
}

/** The lines that differ with a few around them. A number stands for that many equal lines that are left out. */
export function diffRows(before: string, after: string, context = 2): (Pair<Line> | number)[] {
  // A last line end is shown only when it is the one side's alone.
  const bothEnd = [before, after].every((text) => text === '' || text.endsWith('\n'));
  const linesOf = (text: string): Line[] =>
    (text === '' ? [] : (bothEnd ? text.slice(0, -1) : text).split('\n')).map((line, index) => ({
      number: index + 1,
      text: line,
    }));
  const pairs = align(linesOf(before), linesOf(after), ({ text }) => text);
  const rows: (Pair<Line> | number)[] = [];
  for (const [index, pair] of pairs.entries()) {
    const last = rows.at(-1);
    if (pairs.slice(Math.max(0, index - context), index + context + 1).some(({ matched }) => !matched)) rows.push(pair);
    else if (typeof last === 'number') rows[rows.length - 1] = last + 1;
    else rows.push(1);
  }
  return rows;
}
