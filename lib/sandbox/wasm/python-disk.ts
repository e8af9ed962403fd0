import type { Folder } from '../collect-changes';
import type { Job } from '../sandbox';
import { foldersOf } from '../write-files';
import { virtualFolder } from './virtual-folder';

interface FileNode {
  usedBytes?: number;
  contents?: Uint8Array | Record<string, FileNode> | null;
}

/** The part of Emscripten's file system that is used here. */
export interface EmscriptenFs {
  root: FileNode;
  ErrnoError: new (errno: number) => Error;
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
  readFile(path: string): Uint8Array;
  readdir(path: string): string[];
  lstat(path: string): { mode: number; size: number };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  chdir(path: string): void;
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: object): void;
  write(stream: { node: FileNode }, heap: Int8Array, offset: number, length: number, ...rest: unknown[]): number;
  doTruncate(stream: unknown, node: FileNode, length: number): void;
}

const ENOSPC = 51;

export function putFiles(fs: EmscriptenFs, folder: string, files: Job['files']): void {
  for (const name of ['', ...foldersOf(files)]) fs.mkdirTree(`${folder}/${name}`);
  for (const [name, bytes] of files) if (!name.endsWith('/')) fs.writeFile(`${folder}/${name}`, bytes);
}

export function pythonFolder(fs: EmscriptenFs, path: string): Folder {
  return virtualFolder(path, {
    readdir: async (folder) => fs.readdir(folder).filter((name) => name !== '.' && name !== '..'),
    readFileBuffer: async (file) => fs.readFile(file),
    async lstat(entry: string): Promise<{ isFile: boolean; isDirectory: boolean; size: number }> {
      const { mode, size } = fs.lstat(entry);
      return { isFile: fs.isFile(mode), isDirectory: fs.isDir(mode), size };
    },
  });
}

/** Lets the disk grow by `bytes` and no more. Returns a function that tells whether it has refused. */
export function capDisk(fs: EmscriptenFs, bytes: number): () => boolean {
  const { write, doTruncate } = fs;
  const sizeOf = (node: FileNode): number =>
    node.usedBytes ?? Object.values(node.contents ?? {}).reduce((sum: number, inner) => sum + sizeOf(inner), 0);
  const cap = sizeOf(fs.root) + bytes;
  let room = bytes;
  let refused = false;

  function reserve(growth: number): void {
    // Removed and rewritten files are only noticed by counting again.
    if (growth > room) room = cap - sizeOf(fs.root);
    refused ||= growth > room;
    if (growth > room) throw new fs.ErrnoError(ENOSPC);
    room -= Math.max(growth, 0);
  }

  fs.write = (stream, heap, offset, length, ...rest) => {
    if (stream.node.usedBytes !== undefined) reserve(length);
    return write(stream, heap, offset, length, ...rest);
  };
  fs.doTruncate = (stream, node, length) => {
    reserve(length - (node.usedBytes ?? 0));
    doTruncate(stream, node, length);
  };
  return () => refused;
}
