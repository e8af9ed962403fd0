import { existsSync } from 'node:fs';
import { memoryBlobs } from '@/lib/agent/memory-blobs';
import { readPrompt } from '@/lib/agent/prompt';
import { runTurn } from '@/lib/agent/run-turn';
import { findDataFolder } from '@/lib/server/data-folder';
import { languagesOf } from '@/lib/toolset/scripts/languages';
import { formatDuration } from '@/lib/trace/format';
import { formatTrace } from '@/lib/trace/golden';
import type { Progress } from '@/lib/trace/progress';
import { Session } from '@/lib/trace/session';
import { UserError } from '@/lib/user-error';
import { agentOf } from '@/lib/workspace/agent-of';
import { readWorkspace, type Workspace } from '@/lib/workspace/workspace';
import { workspaceRoot } from '@/lib/workspace/workspace-root';
import { accessOf } from './access';
import { modelOf, noteIfSimulator } from './model';
import { checkOutputFile, checkOutputFolder, writeNamedFile } from './named-file';
import type { AgentOptions } from './options';
import { printNeeds } from './print-needs';
import { stepPrinter } from './print-steps';
import { readAttachments, saveFiles } from './run-files';
import { scriptHostOf } from './script-host';
import { note, printWarning } from './terminal';

interface RunOptions extends AgentOptions {
  prompt: string[];
  attach?: string[];
  files?: string;
  out?: string;
}

export async function run(folder: string, options: RunOptions): Promise<void> {
  if (options.prompt.some((text) => !text.trim())) throw new UserError('invalid', 'A prompt is empty.');
  if (options.out) checkOutputFile(options.out, 'trace');
  if (options.files) checkOutputFolder(options.files);
  const attached = readAttachments(options.attach ?? []);
  const workspace = readWorkspace(workspaceRoot(folder));
  const agent = agentOf(workspace);
  warnOfLeftOut(workspace);

  const dataFolder = findDataFolder(process.env);
  const host = scriptHostOf(options, [dataFolder, workspace.root]);
  const access = accessOf(host, workspace.root, options);
  const abort = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => abort.abort());

  try {
    const languages = languagesOf(agent);
    const [model] = await Promise.all([
      modelOf(options),
      languages.size > 0 && host.sandbox().then((sandbox) => sandbox.warm(languages)),
    ]);
    noteIfSimulator(model);

    const session = new Session(workspace.config.state, [], stepPrinter(workspace.config.state));
    const turn = {
      agent,
      model,
      host: access.host,
      session,
      blobs: memoryBlobs(),
      signal: abort.signal,
      maxModelCalls: options.maxModelCalls,
      onProgress,
    };
    for (const [index, text] of options.prompt.entries()) {
      if (!abort.signal.aborted) await runTurn(readPrompt([{ text }, ...(index === 0 ? attached : [])], agent), turn);
    }
    await printNeeds(agent, access, session.entries);
    if (options.out) writeTrace(options.out, session, abort.signal.aborted);
    if (options.files) saveFiles(options.files, session.entries, turn.blobs);
    if (abort.signal.aborted) throw new UserError('conflict', 'Stopped.');
    process.exitCode = session.entries.some(({ event }) => event.errorCode) ? 1 : 0;
  } finally {
    await Promise.all([access.close(), host.close()]);
  }
}

function writeTrace(file: string, { entries, initialState }: Session, wasStopped: boolean): void {
  if (wasStopped && existsSync(file)) {
    note(`${file} is left as it was.`);
    return;
  }
  writeNamedFile(file, formatTrace(entries, initialState), 'trace');
  note(`Wrote the trace to ${file}.`);
}

function onProgress(progress: Progress): void {
  if (progress.type === 'waiting')
    printWarning(`${progress.reason} Trying again in ${formatDuration(progress.until - Date.now())}.`);
}

function warnOfLeftOut({ problems, skills, root }: Workspace): void {
  for (const { file, line, message } of problems) printWarning(`${file}, line ${line}: ${message}`);
  for (const { id, source, standing, report } of skills) {
    if (source === 'inline' || (standing !== 'broken' && standing !== 'shadowed')) continue;
    const cause = report.diagnostics.find(({ severity }) => standing === 'shadowed' || severity === 'error');
    printWarning(`${id} is left out. ${cause?.message ?? ''}`);
  }
  if (skills.length === 0) printWarning(`There is no skill in ${root}.`);
}
