import { type Node, parseTree } from 'jsonc-parser/lib/esm/main.js';
import { isObject } from './event';

/** JSON text that holds `value`, and differs from `text` only where the values do. */
export function rewriteJson(text: string, value: unknown): string {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '';
  const pieces: string[] = [];
  let copied = 0;

  function visit(node: Node, wanted: unknown): void {
    const children = childrenOf(node, wanted);
    if (children) {
      for (const [child, item] of children) visit(child, item);
    } else if (node.children || node.value !== wanted) {
      const margin = indent && /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', node.offset) + 1, node.offset))?.[0];
      pieces.push(
        text.slice(copied, node.offset),
        JSON.stringify(wanted, null, indent).replaceAll('\n', `\n${margin}`),
      );
      copied = node.offset + node.length;
    }
  }

  const root = parseTree(text);
  if (root) visit(root, JSON.parse(JSON.stringify(value)));
  return pieces.join('') + text.slice(copied);
}

/** Each child with its new value, if the node keeps its shape. */
function childrenOf({ type, children = [] }: Node, value: unknown): [Node, unknown][] | undefined {
  if (type === 'array' && Array.isArray(value) && value.length === children.length) {
    return children.map((child, index) => [child, value[index]]);
  }
  if (type !== 'object' || !isObject(value) || Object.keys(value).length !== children.length) return undefined;
  const pairs = children.flatMap(({ children: [key, child] = [] }): [Node, unknown][] =>
    child && Object.hasOwn(value, key?.value) ? [[child, value[key?.value]]] : [],
  );
  return pairs.length === children.length ? pairs : undefined;
}
