/** A paragraph, a list item, a table row or a line of code, with what stands over it. */
export interface Passage {
  text: string;
  kind: 'prose' | 'item' | 'numbered' | 'row' | 'code';
  /** The nearest heading, unless that is the title. */
  heading: string;
  /** What introduces it: the item that it is nested in, or the words before its list or code block. */
  lead?: Passage;
}

const MAX_PASSAGE = 2000;
const LIST_MARK = /^(?:([-*+•])|\d+[.)、]|\**step \d+\**[:.)]?\**)\s+/i;

export function passagesOf(body: string): Passage[] {
  const passages: Passage[] = [];
  let heading = '';
  let hasTitle = false;
  let fence: { mark: string; comment: string } | undefined;
  let parents: { indent: number; passage: Passage }[] = [];
  let lastProse: Passage | undefined;
  let unfinished: Passage | undefined;

  for (const raw of body.replace(/\\\n[ \t>]*/g, ' ').split('\n')) {
    const line = raw.slice(0, MAX_PASSAGE).replace(/^[\s>]+/, '');
    const text = line.trimEnd();
    const mark = /^(?:`{3,}(?!.*`)|~{3,})/.exec(text)?.[0];
    const continued = unfinished;
    unfinished = undefined;

    if (fence) {
      if (mark?.startsWith(fence.mark)) fence = undefined;
      else if (!text || (text.startsWith('#') && !text.includes('scripts/'))) fence.comment = text;
      else passages.push({ text: `${text} ${fence.comment}`.trim(), kind: 'code', heading, lead: lastProse });
    } else if (mark) {
      fence = { mark, comment: '' };
    } else if (/^#{1,6}\s/.test(text)) {
      const isTitle = !hasTitle && passages.length === 0 && text.startsWith('# ');
      hasTitle = true;
      heading = isTitle ? '' : text.replace(/^#+\s+/, '');
      parents = [];
      lastProse = undefined;
      if (heading) passages.push({ text: heading, kind: 'item', heading });
    } else if (text.startsWith('|')) {
      passages.push({ text, kind: 'row', heading });
    } else if (text) {
      const listMark = LIST_MARK.exec(text);
      if (!listMark && continued && continued.text.length < MAX_PASSAGE) {
        continued.text += ` ${text}`;
        unfinished = continued;
        continue;
      }
      // A paragraph that ends in a colon introduces the list below it, so it stands one level higher.
      const indent = (raw.length - raw.trimStart().length) * 2 + (listMark ? 1 : 0);
      parents = parents.filter((parent) => parent.indent < indent);
      const kind = listMark ? (listMark[1] ? 'item' : 'numbered') : 'prose';
      const lead = parents.findLast(({ passage }) => passage.kind !== 'prose' || /[:：]\**$/.test(passage.text));
      unfinished = { text: text.slice(listMark?.[0].length), kind, heading, lead: lead?.passage };
      lastProse = unfinished;
      passages.push(unfinished);
      parents.push({ indent, passage: unfinished });
    }
  }
  return passages;
}
