import { diffArrays } from 'diff';
import { type Document, isCollection, isMap, isScalar, isSeq, parseDocument, type ToStringOptions } from 'yaml';
import { readYaml } from '../../skills/yaml';
import { UserError } from '../../user-error';

export type YamlPath = readonly (string | number)[];

/** Changes a YAML text through its syntax tree. Comments stay, and so does every line away from the change. */
export function editYaml(text: string, edit: (document: Document) => void): string {
  const document = parseDocument(text, { version: '1.1', uniqueKeys: false, intAsBigInt: true });
  if (document.errors.length > 0 || readYaml(text).errors.length > 0)
    throw new UserError('invalid', 'The file is not valid YAML. Mend it in the editor first.');
  const style = styleOf(text);
  const before = document.toString(style);
  edit(document);
  const after = document.toString(style);
  const merged = carryOver(text, before, after);
  return JSON.stringify(readYaml(merged).value) === JSON.stringify(readYaml(after).value) ? merged : after;
}

/** Sets the value at a path, making the mappings above it. `undefined` takes it out. */
export function setValue(document: Document, path: YamlPath, value: unknown): void {
  if (value === undefined) {
    if (document.hasIn(path)) document.deleteIn(path);
    return;
  }
  if (!isCollection(document.contents)) document.contents = document.createNode({});
  for (let depth = 1; depth < path.length; depth++) {
    const above = path.slice(0, depth);
    const node = document.getIn(above, true);
    if (!isCollection(node)) replace(document, above, typeof path[depth] === 'number' ? [] : {});
    else if (node.items.length === 0) node.flow = false;
  }
  const old = document.getIn(path, true);
  if (isMap(old) && old.items.length > 0 && isMapping(value)) {
    for (const key of Object.keys(old.toJSON())) if (!Object.hasOwn(value, key)) old.delete(key);
    for (const [key, item] of Object.entries(value)) setValue(document, [...path, key], item);
  } else if (isSeq(old) && old.items.length > 0 && Array.isArray(value)) {
    // Items that stay keep their comments, wherever they go.
    const unused = new Set(old.items);
    old.items = value.map((item) => {
      const same = [...unused].find((node) => JSON.stringify(node) === JSON.stringify(item));
      unused.delete(same);
      return same ?? document.createNode(item);
    });
  } else if (isScalar(old) && typeof old.value === 'string' && typeof value === 'string') old.value = value;
  else if (
    !isScalar(old) ||
    String(old.value) !== String(value) ||
    typeof old.value === 'string' ||
    typeof value === 'string'
  )
    replace(document, path, value);
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function replace(document: Document, path: YamlPath, value: unknown): void {
  const old = document.getIn(path, true);
  const node = document.createNode(value);
  if (isScalar(old) || isCollection(old))
    Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  document.setIn(path, node);
}

function styleOf(text: string): ToStringOptions {
  return {
    indent: /^\w+:.*\n(?: *(?:#.*)?\n)*( +)\w/m.exec(text)?.[1]?.length ?? 2,
    indentSeq: !/^- /m.test(text),
    flowCollectionPadding: /[[{] \S/.test(text) && !/: \[\S/.test(text),
    lineWidth: 0,
    nullStr: '',
  };
}

/** Printing a tree restyles it. This takes from `after` only the stretches in which it differs from `before`. */
function carryOver(original: string, before: string, after: string): string {
  const [own = [], base = [], changed = []] = [original, before, after].map((text) => text.split('\n'));
  const [inOwn, inChanged] = [placesOf(base, own), placesOf(base, changed)];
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

/** Where each line of `base` that `other` has too lies there, spacing aside. The end of one maps to the end of the other. */
function placesOf(base: string[], other: string[]): Map<number, number> {
  const places = new Map([[base.length, other.length]]);
  const unspaced = (line: string): string => line.replace(/(?<=\S) +(?=[#\]}]|$)|(?<=[[{]) +/g, '');
  let [here, there] = [0, 0];
  for (const { count, added, removed } of diffArrays(base.map(unspaced), other.map(unspaced))) {
    if (!added && !removed) for (let step = 0; step < count; step++) places.set(here + step, there + step);
    if (!added) here += count;
    if (!removed) there += count;
  }
  return places;
}
