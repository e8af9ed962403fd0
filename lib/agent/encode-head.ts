import type { Tool } from '../toolset/tool';
import type { RequestHead } from '../trace/request';
import { estimateTokens } from '../trace/tokens';

export interface EncodedHead {
  head: RequestHead;
  bytes: Uint8Array;
  toolTokens: number;
}

/** Nearly every request has the head of the one before it. */
let latest: { tools: [string, Tool][]; encoded: EncodedHead } | undefined;

export function encodeHead(system: string, offered: ReadonlyMap<string, Tool>): EncodedHead {
  const tools = [...offered];
  const isSameTool = ([name, tool]: [string, Tool], index: number): boolean =>
    name === tools[index]?.[0] && tool.declaration === tools[index][1].declaration;
  if (
    latest?.encoded.head.system !== system ||
    latest.tools.length !== tools.length ||
    !latest.tools.every(isSameTool)
  ) {
    const head = { system, tools: tools.map(([name, tool]) => ({ ...tool.declaration, name })) };
    latest = {
      tools,
      encoded: { head, bytes: Buffer.from(JSON.stringify(head)), toolTokens: estimateTokens(head.tools) },
    };
  }
  return latest.encoded;
}
