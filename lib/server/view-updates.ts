import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { SkillView, WorkspaceUpdate, WorkspaceView } from './api';

/** Sends a page only the skills that changed since the view it has. All of them can be megabytes, after every save. */
export class ViewUpdates {
  readonly #sent = new LRUCache<string, SkillView[]>({ max: 16 });

  since(revision: string, view: WorkspaceView): WorkspaceUpdate {
    const earlier = this.#sent.get(revision) ?? [];
    const places = new Map(earlier.map(({ id }, index) => [id, index]));
    const skills = view.skills.map((skill) => {
      const place = places.get(skill.id) ?? -1;
      const old = earlier[place];
      // Reading a skill again makes a new report, so the same diagnostics mean the same reading.
      const isSame =
        old?.diagnostics === skill.diagnostics && old.standing === skill.standing && old.source === skill.source;
      return isSame ? place : skill;
    });
    const next = randomUUID();
    this.#sent.set(next, view.skills);
    return { ...view, skills, revision: next };
  }
}
