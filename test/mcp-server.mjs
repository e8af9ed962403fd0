// An MCP server built on the official SDK. Run, it serves stdio, and first makes the file that its argument names.
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import * as z from 'zod';

export const MCP_SERVER = fileURLToPath(import.meta.url);

function build() {
  const server = new McpServer({ name: 'tides', version: '1.0.0' });
  const say = (text) => ({ content: [{ type: 'text', text }] });
  server.registerTool(
    'high_water',
    { description: 'The next high water.', inputSchema: { port: z.string() } },
    ({ port }) => say(`${port}: 04:20`),
  );
  server.registerTool('show_variables', {}, () => say(JSON.stringify(process.env)));
  server.registerTool('fall_over', {}, () => process.exit(3));
  return server;
}

export async function startHttpMcp() {
  const requests = [];
  const http = createServer(async (request, response) => {
    requests.push(request.headers);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await build().connect(transport);
    await transport.handleRequest(request, response);
  });
  await new Promise((resolve) => http.listen(0, '127.0.0.1', resolve));
  const close = () => http.close().closeAllConnections();
  return { url: `http://127.0.0.1:${http.address().port}/mcp`, requests, close };
}

if (process.argv[1] === MCP_SERVER) {
  if (process.argv[2]) writeFileSync(process.argv[2], String(process.pid));
  await build().connect(new StdioServerTransport());
}
