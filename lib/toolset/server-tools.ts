import type { Agent } from './agent';
import type { ScriptHost } from './tool';

/** Adds the tools of the approved MCP servers to the pool. Of two with one name, the workspace's own or the first stays. */
export async function withServerTools(agent: Agent, host: ScriptHost, signal: AbortSignal): Promise<Agent> {
  if (!agent.mcpServers || !host.serverTools) return agent;
  const { tools, problems } = await host.serverTools(agent.mcpServers, signal);
  const additionalTools = new Map(agent.additionalTools);
  for (const tool of tools)
    if (!additionalTools.has(tool.declaration.name)) additionalTools.set(tool.declaration.name, tool);
  return { ...agent, additionalTools, serverProblems: problems };
}
