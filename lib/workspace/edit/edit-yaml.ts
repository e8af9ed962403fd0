import { diffArrays } from 'diff';
import { type Document, isScalar, parseDocument, type Tags, type ToStringOptions, visit } from 'yaml';
import { readYaml } from '../../skills/yaml';
import { UserError } from '../../user-error';

/** Changes a YAML text through its syntax tree. Comments stay, and so does every line away from the change. */
export function editYaml(text: string, edit: (document: Document) => void): string {
  const document = parse(text);
  if (document.errors.length > 0 || readYaml(text).errors.length > 0)
    throw new UserError('invalid', 'The file is not valid YAML. Mend it in the editor first.');
  const style = styleOf(text);
  const print = (): string => escapeLineBreaks(document.toString(style));
  const before = print();
  edit(document);
  const after = print().replace(/(?<=^[\w-]+:)\n *(?=(?:\[\]|\{\})$)/gm, ' ');
  if (after === before) return text;
  const merged = carryOver(text, before, after);
  const check = parse(merged);
  const isRight = check.errors.length === 0 && JSON.stringify(check) === JSON.stringify(parse(after));
  return endLike(text, isRight ? merged : after);
}

/** A file without a last line end stays so, unless that line end may belong to block text. */
function endLike(original: string, changed: string): string {
  const hasBlockText = / [|>][-+\d]*(?: +#.*)?$/m.test(changed);
  return original === '' || original.endsWith('\n') || hasBlockText ? changed : changed.replace(/\n$/, '');
}

/** As PyYAML reads it, for which y and n are text, a comment needs no space, and the last of two equal keys counts. */
function parse(text: string): Document {
  const customTags = (tags: Tags): Tags =>
    tags.map((tag) =>
      typeof tag === 'object' && tag.tag.endsWith(':bool') && 'test' in tag && tag.test
        ? { ...tag, test: new RegExp(`^(?![yYnN]$)${tag.test.source}`) }
        : tag,
    );
  const document = parseDocument(text, { version: '1.1', uniqueKeys: false, customTags });
  document.errors = document.errors.filter(({ message }) => !message.startsWith('Comments must be separated'));
  visit(document, {
    Map(_, map) {
      const last = new Map(map.items.map((pair) => [String(pair.key), pair]));
      map.items = map.items.filter(
        (pair) => !isScalar(pair.key) || typeof pair.key.value !== 'string' || last.get(pair.key.value) === pair,
      );
    },
  });
  return document;
}

/** PyYAML takes these for line ends, and the printer leaves them as they are inside quotes. */
function escapeLineBreaks(yaml: string): string {
  return yaml.replace(
    /[\x7f-\x9f\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function styleOf(text: string): ToStringOptions {
  return {
    indent: /^\w+:.*\n(?: *(?:#.*)?\n)*( +)\w/m.exec(text)?.[1]?.length ?? 2,
    indentSeq: !/^- /m.test(text),
    flowCollectionPadding: /[[{] \S/.test(text) && !/: \[\S/.test(text),
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    nullStr: '',
  };
}

/** Printing a tree restyles it. This takes from `after` only the stretches in which it differs from `before`. */
function carryOver(original: string, before: string, after: string): string {
  const [own = [], base = [], changed = []] = [original, before, after].map((text) => text.split('\n'));
  const unspaced = (line: string): string => line.replace(/(?<=\S) +/g, '');
  const [inOwn, inChanged] = [placesOf(base.map(unspaced), own.map(unspaced)), placesOf(base, changed)];
  const stretches: string[][] = [];
  let from = { base: 0, own: 0, changed: 0 };
  for (let line = 0; line <= base.length; line++) {
    const [ownLine, changedLine] = [inOwn.get(line), inChanged.get(line)];
    if (ownLine === undefined || changedLine === undefined) continue;
    const next = changed.slice(from.changed, changedLine);
    const isSame = JSON.stringify(next) === JSON.stringify(base.slice(from.base, line));
    stretches.push(isSame ? own.slice(from.own, ownLine) : next, own.slice(ownLine, ownLine + 1));
    from = { base: line + 1, own: ownLine + 1, changed: changedLine + 1 };
  }
  return stretches.flat().join('\n');
}

/** Where each line of `base` that `other` has too lies there. The end of one maps to the end of the other. */
function placesOf(base: string[], other: string[]): Map<number, number> {
  const places = new Map([[base.length, other.length]]);
  let [here, there] = [0, 0];
  for (const { count, added, removed } of diffArrays(base, other)) {
    if (!added && !removed) for (let step = 0; step < count; step++) places.set(here + step, there + step);
    if (!added) here += count;
    if (!removed) there += count;
  }
  return places;
}
