import type { Blobs, Entry } from '../trace/notes';
import type { ModelRequest, RequestHead } from '../trace/request';
import { UserError } from '../user-error';
import { pastRequest, readHead } from './request';

/** A chat or a replay, with what is kept beside its events. */
export interface StoredRun {
  entries: readonly Entry[];
  blobs: Blobs;
}

export function requireRequest({ entries, blobs }: StoredRun, index: number): ModelRequest {
  const request = pastRequest(entries, index, blobs);
  if (request) return request;
  throw new UserError('not_found', 'No model call of this server led to that event.');
}

export function requireHead({ entries, blobs }: StoredRun, hash: string): RequestHead {
  const head = entries.some(({ notes }) => notes.request?.head === hash) && readHead(hash, blobs);
  if (head) return head;
  throw new UserError('not_found', 'This run has no such request.');
}
