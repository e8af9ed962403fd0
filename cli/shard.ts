/** Part `index` of `total`, from 1. */
export interface Shard {
  index: number;
  total: number;
}

/** Deals the items out in turn, so that slow neighbours go to different shards. */
export function shardOf<Item>(items: readonly Item[], { index, total }: Shard = { index: 1, total: 1 }): Item[] {
  return items.filter((_, position) => position % total === index - 1);
}
