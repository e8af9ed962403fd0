// Writes YAML that PyYAML, StrictYAML and YAML 1.2 readers all take alike, which the yaml package does not promise.
import { resolvePlain } from './scalars';

const LETTER = /[\u00c0-\u1fff\u3040-\ud7ff]/g;

/** Bare where every reader takes it for this text, else in quotes. */
export function writeText(text: string): string {
  const isBare =
    /^[^\W_](?:[\w .,/()-]*[\w.)])?$/.test(text.replace(LETTER, 'a')) && !/^\d+e-?\d+$|^0o?\d+$/i.test(text);
  return isBare && resolvePlain(text)?.type === 'text' ? text : quote(text);
}

export function quote(text: string): string {
  // Single quotes need no escape for a backslash or a double quote, but can hold nothing unprintable.
  if (/["\\]/.test(text) && !/['\p{C}\p{Zl}\p{Zp}]/u.test(text)) return `'${text}'`;
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g, escaped);
}

/** A JSON value, one item on each line. */
export function writeYaml(value: unknown, indent = ''): string {
  if (typeof value === 'string') return writeText(value);
  // YAML 1.1 takes 1e-7 for text, and 1.0e-7 for a number.
  if (!isBlock(value)) return JSON.stringify(value).replace(/^(-?\d)e/, '$1.0e');
  const lines = Object.entries(value).map(([key, item]) => {
    const head = indent + (Array.isArray(value) ? '-' : `${writeText(key)}:`);
    return head + (isBlock(item) ? '\n' : ' ') + writeYaml(item, `${indent}  `);
  });
  return lines.join('\n');
}

function isBlock(value: unknown): value is object {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}
