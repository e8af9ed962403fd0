import { InvalidArgumentError } from 'commander';

/** Part `index` of `total`, from 1. */
export interface Shard {
  index: number;
  total: number;
}

export function parseShard(text: string): Shard {
  const [index = 0, total = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (index >= 1 && index <= total) return { index, total };
  throw new InvalidArgumentError('Give i/n, with i from 1 to n, such as 2/4.');
}

/** Deals the items out in turn, so that slow neighbours go to different shards. */
export function shardOf<Item>(items: readonly Item[], { index, total }: Shard = { index: 1, total: 1 }): Item[] {
  return items.filter((_, position) => position % total === index - 1);
}
