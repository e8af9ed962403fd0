import { isUtf8 } from 'node:buffer';
import { escapeRegExp } from '../escape-regexp';
import { isObject } from '../trace/event';

/** Anything shorter would be found all over ordinary text. */
export const MIN_SECRET_LENGTH = 4;
const MIN_BASE64_LENGTH = 8;

/** Replaces the values of secrets with their names, also where they are quoted for JSON, a URL or as base64. */
export class Mask {
  readonly #text: Forms;
  readonly #bytes: Forms;

  /** `secrets` must not be empty. */
  constructor(secrets: Iterable<readonly [name: string, value: string]>) {
    const labelled = [...secrets].flatMap(([name, value]) =>
      formsOf(value).map((form) => [form, `[secret:${name}]`] as const),
    );
    this.#text = new Forms(labelled);
    // Binary formats count their bytes, so there the length stays.
    const raw = labelled.flatMap(([form]) =>
      (['utf8', 'utf16le'] as const).map((encoding) => Buffer.from(form, encoding).toString('latin1')),
    );
    this.#bytes = new Forms(raw.map((form) => [form, '*'.repeat(form.length)]));
  }

  text(text: string): string {
    return this.#text.replace(text, true).masked;
  }

  bytes(bytes: Uint8Array): Uint8Array {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const [forms, encoding] =
      isUtf8(buffer) && !buffer.includes(0) ? [this.#text, 'utf8' as const] : [this.#bytes, 'latin1' as const];
    const text = buffer.toString(encoding);
    const { masked } = forms.replace(text, true);
    return masked === text ? bytes : Buffer.from(masked, encoding);
  }

  json<Value>(value: Value): Value {
    if (typeof value === 'string') return this.text(value) as Value;
    if (Array.isArray(value)) return value.map((item) => this.json(item)) as Value;
    if (typeof value === 'number')
      return (this.text(String(value)) === String(value) ? value : this.text(String(value))) as Value;
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.json(item)])) as Value;
  }

  /** For text that comes in pieces. An end that may be the start of a secret is held back until the next piece. */
  stream(): (piece: string) => string {
    let held = '';
    return (piece) => {
      const { masked, rest } = this.#text.replace(held + piece, false);
      held = rest;
      return masked;
    };
  }
}

class Forms {
  readonly #labels: Map<string, string>;
  readonly #pattern: RegExp;
  readonly #longestFirst: string[];

  constructor(labelled: readonly (readonly [string, string])[]) {
    this.#labels = new Map(labelled);
    this.#longestFirst = [...this.#labels.keys()].sort((a, b) => b.length - a.length);
    this.#pattern = new RegExp(this.#longestFirst.map(escapeRegExp).join('|'), 'g');
  }

  replace(text: string, isWhole: boolean): { masked: string; rest: string } {
    let [masked, done] = ['', 0];
    let open = isWhole ? text.length : this.#openFrom(text, 0);
    for (const { 0: form, index } of text.matchAll(this.#pattern)) {
      if (index >= open) break;
      masked += text.slice(done, index) + this.#labels.get(form);
      done = index + form.length;
      if (done > open) open = this.#openFrom(text, done);
    }
    return { masked: masked + text.slice(done, open), rest: text.slice(open) };
  }

  /** Where the first secret may start that the text does not hold all of. */
  #openFrom(text: string, from: number): number {
    for (let at = Math.max(from, text.length - (this.#longestFirst[0]?.length ?? 0)); at < text.length; at++) {
      const tail = text.slice(at);
      if (this.#longestFirst.some((form) => form.length > tail.length && form.startsWith(tail))) return at;
    }
    return text.length;
  }
}

function formsOf(value: string): string[] {
  const quoted = JSON.stringify(value).slice(1, -1);
  const asAscii = quoted.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const inUrls = [encodeURIComponent(value.toWellFormed()), new URLSearchParams({ v: value }).toString().slice(2)];
  // Base64 depends on where in its three-byte groups the value starts. The characters at each edge are shared.
  const encoded = [0, 1, 2].map((shift) => {
    const bytes = Buffer.concat([Buffer.alloc(shift), Buffer.from(value)]);
    return bytes.toString('base64').slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
  const trimmed = value.trim().length >= MIN_SECRET_LENGTH ? [value.trim()] : [];
  return [value, ...trimmed, quoted, asAscii, ...inUrls, ...encoded.filter((form) => form.length >= MIN_BASE64_LENGTH)];
}
