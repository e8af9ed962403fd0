import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Python } from './interpreters';
import type { Limits, PackageFolders } from './sandbox';

/** Where a script finds Node's commands, its preload.js and the installed packages. */
export interface Places extends PackageFolders {
  commands: string;
  preload: string;
}

/** Every variable that a script is given. None comes from the host. */
export function scriptEnvironment(
  python: Python | undefined,
  temporary: string,
  places?: Places,
): Record<string, string> {
  // Numeric libraries start a thread and reserve memory for each core, which would pass the caps on a large machine.
  const threads = String(Math.min(availableParallelism(), 4));
  const path = [
    places && `${places.preload}/bin`,
    places?.python && `${places.python}/bin`,
    python && dirname(python.executable),
    places?.commands,
    ...['/usr/local/bin', '/usr/bin', '/bin'],
    places?.python && `${places.python}/site/bin`,
    places?.node && `${places.node}/node_modules/.bin`,
  ];
  return {
    PATH: [...new Set(path.filter(Boolean))].join(':'),
    ...(places && { NODE_OPTIONS: `--import=${pathToFileURL(`${places.preload}/preload.js`)}` }),
    ...(places?.python && { PYTHONPATH: `${places.python}/site` }),
    ...(places?.node && { NODE_PATH: `${places.node}/node_modules` }),
    HOME: temporary,
    TMPDIR: temporary,
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    PYTHONUTF8: '1',
    PYTHONUNBUFFERED: '1',
    PYTHONDONTWRITEBYTECODE: '1',
    ...(python?.userSite && { PYTHONUSERBASE: python.userSite.base }),
    // A model that tries to install hears at once that it cannot.
    PIP_RETRIES: '0',
    npm_config_fetch_retries: '0',
    MPLBACKEND: 'Agg',
    OMP_NUM_THREADS: threads,
    OPENBLAS_NUM_THREADS: threads,
    RAYON_NUM_THREADS: threads,
    POLARS_MAX_THREADS: threads,
  };
}

/** Arguments of bash's `ulimit`. The cap is on data: runtimes reserve far more address space than they use. */
export function sizeLimits({ memoryBytes, scratchBytes }: Limits): string {
  return `-c 0 -d ${Math.ceil(memoryBytes / 1024)} -f ${Math.ceil(scratchBytes / 1024)}`;
}
