/** Files from any place: a folder, an archive, an upload. Paths are relative, with "/". */
export interface FileTree {
  /** The name of the folder at the top; undefined if it has none, as in an archive. */
  name: string | undefined;
  paths: readonly string[];
  /** The symbolic links that were met, followed or not. */
  links?: readonly string[];
  skipped: readonly Skipped[];
  /** Undefined if the file is gone. */
  stat(path: string): FileFacts | undefined;
  read(path: string): Uint8Array | undefined;
}

export interface FileFacts {
  size: number;
  executable: boolean;
}

/** Something that is there, but is not among the paths. */
export interface Skipped extends Problem {
  /** It is, or holds, a skill's main file. */
  hidesSkill: boolean;
}

/** An input that yields no skill. */
export interface Problem {
  path: string;
  code: string;
  message: string;
}
