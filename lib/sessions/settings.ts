import type { Database } from './database';

/** The person's choices, as JSON by name. The scope is a workspace's folder, or empty for those that hold everywhere. */
export class Settings<Values extends object> {
  constructor(
    private readonly database: Database,
    private readonly scope: string,
  ) {}

  read(): Partial<Values> {
    const rows = this.database.all<{ name: string; value: string }>(
      'SELECT name, value FROM settings WHERE scope = ?',
      this.scope,
    );
    return Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) as Partial<Values>;
  }

  write(changes: Partial<Values>): void {
    this.database.transaction(() => {
      for (const [name, value] of Object.entries(changes)) {
        if (value !== undefined)
          this.database.run('REPLACE INTO settings VALUES (?, ?, ?)', this.scope, name, JSON.stringify(value));
      }
    });
  }
}
