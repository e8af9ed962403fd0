import { statSync } from 'node:fs';
import { JsonFile } from '../json-file-store';
import { UserError } from '../user-error';
import { MIN_SECRET_LENGTH } from './mask';

/** What the person lets one workspace have. */
export interface Granted {
  network: boolean;
  secrets: Record<string, string>;
  /** The exact command or address of each MCP server that was approved. */
  servers: string[];
}

export const NOTHING: Granted = { network: false, secrets: {}, servers: [] };

interface Stored extends Granted {
  suspended: boolean;
  /** Tells the folder from another that has since taken its path. */
  folder?: string;
}

const RECENT_MS = 100;
const MAX_SECRET_LENGTH = 8192;
/** The sandbox sets these itself. */
const RESERVED =
  /^(PATH|HOME|TMPDIR|PWD|PYTHONPATH|NODE_PATH|NODE_OPTIONS|BASH.*|LD_.*|DYLD_.*|(https?|all|no)_proxy)$/i;

function checkSecret(name: string, value: string): void {
  const refuse = (message: string): never => {
    throw new UserError('invalid', message);
  };
  if (!/^(?!__proto__$)[A-Za-z_]\w{0,99}$/.test(name))
    refuse("A secret's name has letters, digits and underscores, and does not start with a digit.");
  if (RESERVED.test(name)) refuse(`The sandbox sets ${name} itself.`);
  if (value.trim().length < MIN_SECRET_LENGTH)
    refuse(`${name} is shorter than ${MIN_SECRET_LENGTH} characters, so it could not be masked.`);
  if (value.length > MAX_SECRET_LENGTH || value.includes('\0'))
    refuse(`${name} must be text of at most ${MAX_SECRET_LENGTH} characters.`);
}

/** A workspace's grants: those kept in the data folder, and those that hold for this process alone. */
export class Grants {
  readonly #file: JsonFile<Stored>;
  #flagsSuspended = false;
  /** Every step of a turn asks for these, so the file is not looked at each time. */
  #recent: { at: number; secrets: Granted['secrets'] } | undefined;

  constructor(
    file: string,
    private readonly root: string,
    private flags: Granted = NOTHING,
  ) {
    this.#file = new JsonFile<Stored>(file, { ...NOTHING, suspended: false });
    for (const [name, value] of Object.entries(flags.secrets)) checkSecret(name, value);
  }

  /** What scripts and servers get now. */
  active(): Granted {
    // Whatever a script is given must be known to the mask.
    this.#recent = undefined;
    return sum(this.#isStoredSuspended() ? NOTHING : this.#file.read(), this.#flagsSuspended ? NOTHING : this.flags);
  }

  /** With those that are suspended. */
  all(): Granted {
    return sum(this.#file.read(), this.flags);
  }

  /** Every value to mask, by name. A flag may give another value to a name that is kept too. */
  secretValues(): [string, string][] {
    if (!this.#recent || performance.now() - this.#recent.at > RECENT_MS) {
      this.#recent = { at: performance.now(), secrets: this.#file.read().secrets };
    }
    return [...Object.entries(this.#recent.secrets), ...Object.entries(this.flags.secrets)];
  }

  get suspended(): boolean {
    return this.#isStoredSuspended() || (this.#flagsSuspended && !isEmpty(this.flags));
  }

  /** False from an import until the person confirms. */
  get flagsHold(): boolean {
    return !this.#flagsSuspended;
  }

  /** Code that the person has not seen is about to arrive. */
  suspend(): void {
    this.#flagsSuspended = true;
    const stored = this.#file.read();
    if (!isEmpty(stored)) this.#file.write({ ...stored, suspended: true });
  }

  confirm(): void {
    this.#flagsSuspended = false;
    this.#file.write({ ...this.#file.read(), suspended: false, folder: this.#identity() });
  }

  setNetwork(network: boolean): void {
    this.#change(network, (granted) => ({ ...granted, network }));
  }

  /** Without a value, it is forgotten. */
  setSecret(name: string, value: string | undefined): void {
    if (value !== undefined) checkSecret(name, value);
    this.flags = { ...this.flags, secrets: without(this.flags.secrets, name) };
    this.#change(true, (granted) => ({
      ...granted,
      secrets: { ...without(granted.secrets, name), ...(value !== undefined && { [name]: value }) },
    }));
  }

  setServer(server: string, isApproved: boolean): void {
    this.#change(isApproved, (granted) => ({
      ...granted,
      servers: [...granted.servers.filter((other) => other !== server), ...(isApproved ? [server] : [])],
    }));
  }

  /** Whatever is taken back is taken from the flags too. */
  #change(widens: boolean, change: (granted: Granted) => Granted): void {
    if (!widens) this.flags = change(this.flags);
    this.#recent = undefined;
    const suspended = this.#isStoredSuspended();
    this.#file.write({ ...change(this.#file.read()), suspended, folder: this.#identity() });
  }

  #isStoredSuspended(): boolean {
    const stored = this.#file.read();
    return !isEmpty(stored) && (stored.suspended || stored.folder !== this.#identity());
  }

  #identity(): string {
    const stats = statSync(this.root, { throwIfNoEntry: false });
    return `${stats?.ino} ${stats?.birthtimeMs}`;
  }
}

function sum(a: Granted, b: Granted): Granted {
  return {
    network: a.network || b.network,
    secrets: { ...a.secrets, ...b.secrets },
    servers: [...new Set([...a.servers, ...b.servers])],
  };
}

function isEmpty({ network, secrets, servers }: Granted): boolean {
  return !network && servers.length + Object.keys(secrets).length === 0;
}

function without(secrets: Record<string, string>, name: string): Record<string, string> {
  return Object.fromEntries(Object.entries(secrets).filter(([other]) => other !== name));
}
