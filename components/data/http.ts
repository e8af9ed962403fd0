import type { Failure } from '@/lib/server/api';

/** The user of the chats that the workbench starts. */
export const OWN_USER = 'user';

export class RequestError extends Error {
  /** `status` is absent when the server did not answer. */
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

interface RequestOptions {
  method?: 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Sent as JSON, unless it is a file. */
  body?: unknown;
  signal?: AbortSignal;
}

/** Rejects with a `RequestError` whose message can be shown as it is. */
export async function request(url: string, { method, body, signal }: RequestOptions = {}): Promise<Response> {
  const json =
    body instanceof Blob
      ? { body }
      : method && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body ?? {}) };
  const response = await fetch(url, { method, signal, ...json }).catch((error: unknown) => {
    throw signal?.aborted ? error : new RequestError('The server does not answer. Is Skillyard still running?');
  });
  if (response.ok) return response;
  const failure: Partial<Failure> = await response.json().catch(() => ({}));
  throw new RequestError(failure.detail ?? `The server answered with status ${response.status}.`, response.status);
}

export async function requestJson<Result>(url: string, options?: RequestOptions): Promise<Result> {
  return (await request(url, options)).json();
}

export interface ChatAddress {
  workspace: string;
  userId: string;
  id: string;
}

const segment = encodeURIComponent;

export function workspaceUrl(workspace: string): string {
  return `/api/workspaces/${segment(workspace)}`;
}

export function chatUrl({ workspace, userId, id }: ChatAddress): string {
  return `${workspaceUrl(workspace)}/chats/${segment(userId)}/${segment(id)}`;
}

/** ADK's own route, for one session or all of a user's. */
export function sessionUrl({ workspace, userId, id }: Omit<ChatAddress, 'id'> & { id?: string }): string {
  return `/apps/${segment(workspace)}/users/${segment(userId)}/sessions${id ? `/${segment(id)}` : ''}`;
}
