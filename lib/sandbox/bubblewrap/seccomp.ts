import { constants } from 'node:os';

/** Each call's number on x86-64 and on ARM64. */
const REFUSED_CALLS = {
  // The kernel's keyrings hold the person's keys, and no namespace hides them.
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  // Memory that belongs to no process and no folder, so that no cap would count it.
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  shmget: [29, 194],
  msgget: [68, 186],
  semget: [64, 190],
  // Ways around this filter, or into the sandbox's first process.
  clone3: [435, 435],
  io_uring_setup: [425, 425],
  ptrace: [101, 117],
} as const;
const CLONE = [56, 220] as const;
const UNSHARE = [272, 97] as const;
const SOCKET = [41, 198] as const;
const ARCHITECTURE = [0xc000003e, 0xc00000b7] as const;

const CLONE_NEWUSER = 0x10000000;
const AF_VSOCK = 40;
const FIRST_X32_CALL = 0x40000000;

const [LOAD, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x06];
const [AT_CALL, AT_ARCHITECTURE, AT_FIRST_ARGUMENT] = [0, 4, 16];

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, value: number];

const ALLOW: Instruction = [RETURN, 0, 0, 0x7fff0000];
// "No such call" is the answer that libraries have a fallback for.
const REFUSE: Instruction = [RETURN, 0, 0, 0x00050000 | constants.errno.ENOSYS];

/** A classic BPF program, as `bwrap --seccomp` reads it. */
export function seccompFilter(): Buffer {
  if (process.arch !== 'x64' && process.arch !== 'arm64') throw new Error(`${process.arch} is not supported`);
  const column = process.arch === 'x64' ? 0 : 1;
  const refuseIf = (test: number, value: number): Instruction[] => [[test, 0, 1, value], REFUSE];
  const refuseArgument = (call: number, test: number, value: number): Instruction[] => [
    [IF_EQUAL, 0, 4, call],
    [LOAD, 0, 0, AT_FIRST_ARGUMENT],
    ...refuseIf(test, value),
    ALLOW,
  ];
  const program: Instruction[] = [
    [LOAD, 0, 0, AT_ARCHITECTURE],
    [IF_EQUAL, 1, 0, ARCHITECTURE[column]],
    REFUSE,
    [LOAD, 0, 0, AT_CALL],
    ...refuseIf(IF_AT_LEAST, FIRST_X32_CALL),
    ...Object.values(REFUSED_CALLS).flatMap((call) => refuseIf(IF_EQUAL, call[column])),
    // In a user namespace of its own, a script could mount a disk with no cap.
    ...refuseArgument(CLONE[column], IF_ANY_BIT, CLONE_NEWUSER),
    ...refuseArgument(UNSHARE[column], IF_ANY_BIT, CLONE_NEWUSER),
    // A virtual machine's line to its host is outside the network namespace.
    ...refuseArgument(SOCKET[column], IF_EQUAL, AF_VSOCK),
    ALLOW,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, skipIfTrue, skipIfFalse, value]] of program.entries()) {
    bytes.set([code, 0, skipIfTrue, skipIfFalse], index * 8);
    bytes.writeUInt32LE(value, index * 8 + 4);
  }
  return bytes;
}
