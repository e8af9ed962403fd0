import { basename, join, resolve } from 'node:path';
import { findDataFolder } from '@/lib/server/data-folder';
import { count } from '@/lib/trace/format';
import { adkProjectOf } from '@/lib/workspace/export/adk';
import { readWorkspace } from '@/lib/workspace/workspace';
import { workspaceRoot } from '@/lib/workspace/workspace-root';
import { writeNewFolder } from '@/lib/workspace/write-folder';
import { accessOf } from './access';
import { DEFAULT_AGENT_OPTIONS } from './options';
import { scriptHostOf } from './script-host';
import { plain, printWarning } from './terminal';

/** ADK imports an agent by the name of its folder. */
const IMPORTABLE = /^(?!__)\w+$/;

export async function exportAdk(folder: string, { out = '.' }: { out?: string }): Promise<void> {
  const workspace = readWorkspace(workspaceRoot(folder));
  const { name } = workspace.config;
  const isOwnFolder = out !== '.' && IMPORTABLE.test(basename(resolve(out)));
  const target = isOwnFolder ? out : join(out, IMPORTABLE.test(name) ? name : 'skills_agent');
  const host = scriptHostOf(DEFAULT_AGENT_OPTIONS, [findDataFolder(process.env), workspace.root]);
  try {
    const { offlineHost } = accessOf(host, workspace.root, DEFAULT_AGENT_OPTIONS);
    const { files, losses } = await adkProjectOf(workspace, {
      host: offlineHost,
      signal: new AbortController().signal,
    });
    writeNewFolder(target, files);
    for (const loss of losses) printWarning(loss);
    console.log(
      plain(`Wrote ${count(files.size, 'file')} to ${target}. Try "adk test ${target}" or "adk run ${target}".`),
    );
  } finally {
    await host.close();
  }
}
