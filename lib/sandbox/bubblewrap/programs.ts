import { RUN_MAIN } from '../python-main';

/** Holds `argv` (the working folder, the script and its arguments, each ended by NUL) and `stdin`. */
export const JOB_FOLDER = '/.job';

/** The pipes that a cell's first process holds. The server opens their other ends through /proc. */
export const PIPES = { go: 3, stdout: 4, stderr: 5, status: 6 } as const;

/**
 * A small process that starts a cell for each line "id language user", because forking the server would stall it.
 * Arguments: the seccomp filter as a format of printf, then the bwrap command. It ends when the server does.
 */
export const LAUNCHER = `
filter=$1; shift
umask 022
# Whatever started the server may have left descriptors open.
for fd in /proc/self/fd/*; do fd=\${fd##*/}; ((fd > 2)) && exec {fd}>&-; done
while read -r id language user; do
  (
    trap - INT QUIT
    # A here-string is a pipe that costs no fork.
    exec 0</dev/null 3<<<'' 4<<<'' 5<<<'' 6<<<'' 7<<<''
    for fd in 3 4 5 6 7; do read -ru $fd; done
    printf "$filter" >/proc/self/fd/7
    exec "$@" "$id" "$BASHPID" "$language" "$user"
  ) &
  disown
done
`;

/**
 * The first process of a cell. When it ends, the kernel ends all the others.
 * Arguments: ulimit's, setpriv, Python, PYTHON_WORKER, then the launcher's four.
 * Bash tells of a signal only on its own stderr, so that is the status pipe too.
 */
export const SUPERVISOR = `
limits=$1 setpriv=$2 python=$3 worker=$4 id=$5 monitor=$6 language=$7 user=$8
exec 3<>/proc/self/fd/3 4>/proc/self/fd/4 5>/proc/self/fd/5 6>/proc/self/fd/6
if [[ $user ]]; then
  as=("$setpriv" --reuid "$user" --regid "$user" --clear-groups --inh-caps=-all)
else
  user=$UID
fi
echo "script:x:$user:$user::/tmp:$BASH" >/etc/passwd
echo '127.0.0.1 localhost sandbox' >/etc/hosts
ulimit $limits || exit
echo "$id $monitor" || exit
read -ru 3
exec 1>&6 2>&6
(
  exec 0<&3 1>&4 2>&5 3>&- 4>&- 5>&- 6>&-
  [[ $language == python ]] && exec "\${as[@]}" "$python" -c "$worker"
  read -r && mapfile -d '' argv <${JOB_FOLDER}/argv && cd "\${argv[0]}" || exit
  exec "\${as[@]}" "$BASH" -- "\${argv[@]:1}" <${JOB_FOLDER}/stdin
)
code=$?
exec 4>&- 5>&-
echo "exit $code"
`;

/**
 * Starts ahead of its job, and spends the wait importing what most scripts import. Those modules are forgotten if a
 * file beside the script has the name of one. Freezing what the start allocated spares the collector a walk at exit.
 */
export const PYTHON_WORKER = `${RUN_MAIN}
import gc, os, sys
at_start = set(sys.modules)
import select
for name in ('json', 'argparse', 'shutil', 'locale', 'pathlib', 'datetime'):
    if select.select([0], [], [], 0)[0]:
        break
    __import__(name)
gc.freeze()
os.read(0, 1)
with open('${JOB_FOLDER}/argv', 'rb') as file:
    workdir, *argv, _ = os.fsdecode(file.read()).split('\\0')
with open('${JOB_FOLDER}/stdin', 'rb') as file:
    os.dup2(file.fileno(), 0)
os.chdir(workdir)
os.environ['PWD'] = workdir
ahead = set(sys.modules) - at_start
if any(name.split('.')[0] in ahead for name in os.listdir(os.path.dirname(argv[0]) or '.')):
    for name in ahead:
        del sys.modules[name]
run_main(argv)
`;

/** A cell has no network but its own loopback. With a grant, this port of it leads to the socket of the server's proxy. */
export const PROXY_PORT = 3128;
export const PROXY_SOCKET = '/.proxy';

/** Sets a job's variables, and opens its way to the proxy if it has one. Arguments: Python, then the command. */
export const START = `
mapfile -d '' __variables <${JOB_FOLDER}/env
for __variable in "\${__variables[@]}"; do export "$__variable"; done
[[ -e ${JOB_FOLDER}/relay ]] && "$1" -I -S ${JOB_FOLDER}/relay </dev/null &>/dev/null
shift
exec "$@"
`;

/** Returns as soon as it listens. */
export const RELAY = `
import os, socket
listener = socket.create_server(('127.0.0.1', ${PROXY_PORT}))
if os.fork():
    os._exit(0)
import asyncio

async def copy(reader, writer):
    while data := await reader.read(1 << 16):
        writer.write(data)
        await writer.drain()
    writer.write_eof()

async def relay(reader, writer):
    try:
        far_reader, far_writer = await asyncio.open_unix_connection('${PROXY_SOCKET}')
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer), return_exceptions=True)
        far_writer.close()
    finally:
        writer.close()

async def serve():
    await (await asyncio.start_server(relay, sock=listener)).serve_forever()

asyncio.run(serve())
`;
