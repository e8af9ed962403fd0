/** The best few of the items that hold every word. A match at the start of the label comes first, one in the detail last. */
export function best<Item extends { label: string; detail?: string }>(
  items: readonly Item[],
  search: string,
  most: number,
): (Item & { rank: number })[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = items.flatMap((item) => {
    const label = item.label.toLowerCase();
    const ranks = words.map((word) => {
      const at = label.indexOf(word);
      if (at < 0) return item.detail?.toLowerCase().includes(word) ? 3 : Number.POSITIVE_INFINITY;
      return at === 0 ? 0 : /\W/.test(label.charAt(at - 1)) ? 1 : 2;
    });
    const rank = label === words.join(' ') ? -1 : ranks.reduce((sum, each) => sum + each, 0);
    return Number.isFinite(rank) ? [{ ...item, rank }] : [];
  });
  return ranked.sort((a, b) => a.rank - b.rank).slice(0, most);
}
