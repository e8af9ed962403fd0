import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  visit,
  type YAMLMap,
} from 'yaml';
import { resolvePlain } from '../../skills/yaml/scalars';
import { isObject } from '../../trace/event';

export type YamlPath = readonly (string | number)[];

/** Sets the value at a path, making the mappings above it. `undefined` takes it out. */
export function setValue(document: Document, path: YamlPath, value: unknown): void {
  if (value === undefined && !document.hasIn(path)) return;
  if (!isCollection(document.contents)) document.contents = document.createNode({});
  for (let depth = 1; depth < path.length; depth++) {
    const above = path.slice(0, depth);
    const node = document.getIn(above, true);
    if (isAlias(node)) replace(document, above, node.toJS(document));
    else if (!isCollection(node)) replace(document, above, typeof path[depth] === 'number' ? [] : {});
    else if (node.items.length === 0) node.flow = false;
  }
  const old = document.getIn(path, true);
  if (value === undefined) remove(document, path);
  else if (isMap(old) && old.items.length > 0 && isObject(value)) {
    for (const { key } of [...old.items]) if (!Object.hasOwn(value, String(key))) removeKey(old, key);
    for (const [key, item] of Object.entries(value)) setValue(document, [...path, key], item);
  } else if (isSeq(old) && old.items.length > 0 && Array.isArray(value)) {
    // Items that stay keep their comments, wherever they go.
    const unused = old.items.map((node) => ({ node, json: JSON.stringify(node) }));
    const [first] = old.items;
    if (isNode(first)) [first.commentBefore, old.commentBefore] = [old.commentBefore ?? first.commentBefore, undefined];
    old.items = value.map((item) => {
      const wanted = JSON.stringify(item);
      const index = unused.findIndex(({ json }) => json === wanted);
      return index < 0 ? nodeOf(document, item) : unused.splice(index, 1)[0]?.node;
    });
  } else if (!isScalar(old) || old.value !== value) replace(document, path, value);
}

function remove(document: Document, path: YamlPath): void {
  const parent = document.getIn(path.slice(0, -1), true);
  if (isMap(parent)) removeKey(parent, path.at(-1));
  else if (isSeq(parent)) {
    // The tree hangs the comment above the first item on the list.
    if (path.at(-1) === 0) parent.commentBefore = undefined;
    parent.delete(path.at(-1));
    if (isNode(parent.items[0])) parent.items[0].spaceBefore = false;
  }
}

/** Its comments pass to what follows it. */
function removeKey(map: YAMLMap, key: unknown): void {
  const index = map.items.findIndex((pair) => String(pair.key) === String(key));
  const [pair] = index < 0 ? [] : map.items.splice(index, 1);
  const comments = [pair?.key, pair?.value].filter(isNode).flatMap((node) => [node.commentBefore, node.comment]);
  const joined = (...more: (string | null | undefined)[]): string | undefined =>
    [...comments, ...more].filter(Boolean).join('\n') || undefined;
  const next = map.items[index]?.key;
  if (isNode(next)) next.commentBefore = joined(next.commentBefore);
  else map.comment = joined(map.comment);
}

function replace(document: Document, path: YamlPath, value: unknown): void {
  const old = document.getIn(path, true);
  const node = nodeOf(document, value);
  if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  if ((isScalar(old) || isCollection(old)) && !isAlias(node)) node.anchor = old.anchor;
  document.setIn(path, node);
}

/** Text that PyYAML would take for something else, or fold, gets quotes. */
function nodeOf(document: Document, value: unknown): Node {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Scalar(_, scalar) {
      if (typeof scalar.value !== 'string') return;
      const isRisky = /^\s|[^\P{Cc}\n]|[\u2028\u2029]|^(?:=|<<)$/u.test(scalar.value);
      if (isRisky || resolvePlain(scalar.value)?.type !== 'text') scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return node;
}
