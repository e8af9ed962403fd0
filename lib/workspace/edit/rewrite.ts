import { type Document, isScalar, isSeq } from 'yaml';
import { safeRelativePath } from '../../skills/paths';
import { decodeText } from '../../skills/text';
import { UserError } from '../../user-error';
import { readWorkspaceFile } from '../folder-tree';
import type { Workspace } from '../workspace';
import { editYaml } from './edit-yaml';
import { listInConfig } from './list-in-config';
import { encodeLike } from './text-format';
import type { Transaction } from './transaction';

/** Changes a file's text, and keeps the way it is saved. */
export function rewriteText(transaction: Transaction, path: string, change: (text: string) => string): void {
  const bytes = readWorkspaceFile(transaction.root, path);
  if (!bytes) throw new UserError('not_found', `${path} cannot be read.`);
  const { text, valid } = decodeText(bytes);
  const changed = change(text);
  if (changed === text) return;
  if (!valid) throw new UserError('invalid', `${path} would have to change, but is not UTF-8. Save it as UTF-8 first.`);
  transaction.overwrite(path, encodeLike(changed, bytes));
}

export function rewriteConfig(
  transaction: Transaction,
  workspace: Workspace,
  edit: (document: Document) => void,
): void {
  if (workspace.configFile) rewriteText(transaction, workspace.configFile, (text) => editYaml(text, edit));
}

/** Adds a folder to `skills` in agent.yaml, if there is such a list. */
export function addToList(transaction: Transaction, { configFile }: Workspace, folder: string): void {
  const content = configFile && readWorkspaceFile(transaction.root, configFile);
  const listed = content && listInConfig(content, [{ folder }]);
  if (listed) transaction.overwrite(configFile, listed);
}

/** Makes the entries of `skills` at or below `from` follow it to `to`, or go if there is no `to`. */
export function updateList(transaction: Transaction, workspace: Workspace, from: string, to?: string): void {
  const restOf = (entry: unknown): string | undefined => {
    const folder = typeof entry === 'string' ? safeRelativePath(entry) : undefined;
    return `${folder}/`.startsWith(`${from}/`) ? folder?.slice(from.length) : undefined;
  };
  if (!workspace.config.skills?.some((entry) => restOf(entry) !== undefined)) return;
  rewriteConfig(transaction, workspace, (document) => {
    const list = document.get('skills', true);
    if (!isSeq(list)) return;
    list.items = list.items.filter((item) => {
      const rest = isScalar(item) ? restOf(item.value) : undefined;
      if (isScalar(item) && rest !== undefined) item.value = `${to}${rest}`;
      return rest === undefined || to !== undefined;
    });
  });
}
