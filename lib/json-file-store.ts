import { readFileSync, statSync } from 'node:fs';
import { UserError } from './user-error';
import { writePrivateJson } from './write-whole';

/** A private file in the data folder, which another Skillyard may change. While it is the same, so is its value. */
export class JsonFile<Value extends object> {
  #known: { stamp: string; value: Value } | undefined;

  constructor(
    private readonly path: string,
    private readonly empty: Value,
  ) {}

  read(): Value {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (!stats) return this.empty;
    const stamp = [stats.ino, stats.size, stats.mtimeMs].join();
    if (this.#known?.stamp !== stamp) this.#known = { stamp, value: { ...this.empty, ...this.#parse() } };
    return this.#known.value;
  }

  write(value: Value): void {
    writePrivateJson(this.path, value);
    this.#known = undefined;
  }

  #parse(): Value {
    try {
      return JSON.parse(readFileSync(this.path, 'utf8'));
    } catch {
      // The parser's own message quotes the file, which may hold a secret.
      throw new UserError('unavailable', `${this.path} cannot be read as JSON. Mend it or delete it.`);
    }
  }
}
