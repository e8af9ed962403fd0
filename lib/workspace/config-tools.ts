import { readdirSync } from 'node:fs';
import type { Diagnostic } from '../skills/diagnostic';
import { parentOf, pathBelow } from '../skills/paths';
import { utf8Text, withLf } from '../skills/text';
import { cannedTool, scriptTool } from '../toolset/additional-tools';
import { languageOf } from '../toolset/scripts/languages';
import type { Tool } from '../toolset/tool';
import { skillToolOf } from '../trace/tool-names';
import type { Config } from './config-schema';
import { readWorkspaceFile } from './folder-tree';
import type { ConfigReading } from './read-config';

/** The `additional_tools` of agent.yaml, by name. */
export function buildTools(root: string, config: Config): Map<string, Tool> {
  return new Map(
    config.additional_tools.map(({ returns, script, ...declaration }) => {
      const language = script && languageOf(script);
      const tool = language
        ? scriptTool(declaration, { language, script }, () => filesFor(root, script))
        : cannedTool(declaration, returns);
      return [declaration.name, tool];
    }),
  );
}

export function checkTools(root: string, { config, remark }: ConfigReading): Diagnostic[] {
  const remarks: Diagnostic[] = [];
  const warn = (path: PropertyKey[], code: string, message: string): number =>
    remarks.push(remark(path, 'warning', code, message));
  for (const [index, { name, script }] of config.additional_tools.entries()) {
    if (skillToolOf(name, undefined)) {
      warn(
        ['additional_tools', index, 'name'],
        'config-tool-name',
        `${name} is one of the toolset's own tools, so this one is never offered.`,
      );
    }
    if (script && !readWorkspaceFile(root, script))
      warn(['additional_tools', index, 'script'], 'config-missing-script', missing(script));
  }
  if (config.mcp_servers.length > 0) return remarks;
  for (const [index, name] of config.toolset.tool_filter.entries()) {
    if (skillToolOf(name, undefined) || config.additional_tools.some((tool) => tool.name === name)) continue;
    warn(
      ['toolset', 'tool_filter', index],
      'config-unknown-tool',
      `No tool is named ${name}. The filter takes names without the prefix.`,
    );
  }
  return remarks;
}

/**
 * A tool's script gets the scripts beside it, to import, and nothing else:
 * its folder may be the workspace's own, where people keep such things as .env.
 */
export function filesFor(root: string, script: string): Map<string, Uint8Array> {
  if (!readWorkspaceFile(root, script)) throw new Error(missing(script));
  const folder = parentOf(script);
  const files = new Map<string, Uint8Array>();
  for (const name of readdirSync(`${root}/${folder}`).filter(languageOf)) {
    const path = pathBelow(folder, name);
    const bytes = readWorkspaceFile(root, path);
    const text = bytes && utf8Text(bytes);
    if (bytes) files.set(path, text === undefined ? bytes : Buffer.from(withLf(text)));
  }
  return files;
}

function missing(script: string): string {
  return `The workspace has no file ${script}.`;
}
