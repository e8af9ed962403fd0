import { isBuiltin } from 'node:module';
import type { Job, Outcome, Sandbox } from '../sandbox/sandbox';
import type { Need } from '../trace/need';
import { packageOfModule } from './import-names';
import { nameIn } from './specs';

const TAIL = 20_000;

/**
 * Prints the modules that are missing, of those named on stdin and those that the scripts there import at their top,
 * or that the files beside them do in turn. It reads the scripts and runs none.
 */
const FIND_MISSING = `
import ast, importlib.util, json, os, sys
order = json.load(sys.stdin)
sources, modules, todo, seen = order['sources'], order['modules'], order['scripts'], set()
own = {part.removesuffix('.py') for path in sources for part in path.split('/')}
while todo:
    path = todo.pop()
    if path in seen:
        continue
    seen.add(path)
    try:
        body = ast.parse(sources[path]).body
    except (SyntaxError, ValueError):
        continue
    for node in body:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module]
        for name in names:
            beside = os.path.join(os.path.dirname(path), name.replace('.', '/') + '.py')
            if beside in sources:
                todo.append(beside)
            elif not getattr(node, 'level', 0) and name.split('.')[0] not in own:
                modules.append(name.split('.')[0])
standard = getattr(sys, 'stdlib_module_names', ())
for name in dict.fromkeys(modules):
    if name not in standard and name not in own and importlib.util.find_spec(name) is None:
        print(name)
`;

/** What a job's output shows that it lacked. */
export async function needsShownBy(outcome: Outcome, job: Job, sandbox: Sandbox): Promise<Need[]> {
  const output = `${outcome.stdout.text.slice(-TAIL)}\n${outcome.stderr.text.slice(-TAIL)}`;
  const all = (pattern: RegExp): string[] => [
    ...new Set([...output.matchAll(pattern)].flatMap(([, ...groups]) => groups.filter(Boolean))),
  ];
  const failed = outcome.exitCode !== 0;
  const needs: Need[] = [];
  const add = (kind: Need['kind'], names: string[], because: string): void => {
    if (names.length > 0) needs.push({ kind, names: names.slice(0, 30), because });
  };

  const modules = all(/No module named '?(\w+)|Missing optional dependency '(\w+)/g);
  const missing = modules.length > 0 ? await missingModules(modules, output, job, sandbox) : [];
  add(
    'python',
    [...new Set(missing.flatMap((name) => packageOfModule(name) ?? []))],
    `a script cannot import ${missing.join(', ')}`,
  );
  if (failed && missing.length === 0) {
    const advised = all(/\bpip3? install ([a-z][\w.[\]-]*(?: [a-z][\w.[\]-]*){0,20}) ?(?=$|['"`)])/gim).flatMap(
      (list) => list.trim().split(' '),
    );
    add(
      'python',
      advised.map((name) => name.replace(/\.$/, '')).filter((name) => nameIn('python', name)),
      'a script asks for that',
    );
  }

  const [triedPip, triedNpm] = [
    all(/No matching distribution found for (\S+)/g),
    all(/npm \S+ request to \S+\/([\w.@%-]+) failed/g),
  ];
  add(
    'python',
    triedPip.filter((spec) => nameIn('python', spec)),
    'a command tried to install that',
  );
  add(
    'node',
    triedNpm.map((name) => name.replace(/%2f/i, '/')).filter((name) => nameIn('node', name)),
    'a command tried to install that',
  );

  const imports = all(/Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]*)[/']/g).filter(
    (name) => !isBuiltin(name),
  );
  add(
    'node',
    imports.filter((name) => nameIn('node', name)),
    `a script cannot import ${imports.join(', ')}`,
  );

  const programs = all(
    /: ([\w.+-]+): (?:command )?not found$|_execute_child\n(?:.*\n){1,2}FileNotFoundError: .*: '([\w.+-]+)'|spawn(?:Sync)? ([\w.+-]+) ENOENT|env: ['‘]([\w.+-]+)['’]: No such|Is (poppler) installed|(tesseract) is not installed/gm,
  );
  for (const program of programs) add('program', [program], 'a script tried to start it, and the sandbox has none');

  const isOffline =
    /name resolution|nodename nor servname|Network is unreachable|Could not resolve host|EAI_AGAIN|ENOTFOUND|ENETUNREACH|Connection refused|ECONNREFUSED|Failed to connect to/;
  if (!outcome.network && triedPip.length + triedNpm.length === 0 && isOffline.test(output))
    needs.push({ kind: 'network', names: [], because: 'a script could not connect' });
  if (failed)
    for (const name of all(/\b([A-Z][A-Z0-9_]*_(?:KEY|TOKEN|SECRET|PASSWORD))\b(?!\])/g))
      add('secret', [name], 'a script failed, and named it');
  return needs;
}

/** Python stops at the first import that fails. This finds the others too, so that the person is asked once. */
async function missingModules(modules: string[], output: string, job: Job, sandbox: Sandbox): Promise<string[]> {
  const paths = [...job.files.keys()].filter((path) => path.endsWith('.py'));
  const sources = Object.fromEntries(paths.map((path) => [path, new TextDecoder().decode(job.files.get(path))]));
  const scripts = paths.filter((path) => path === job.script || output.includes(`${path}"`));
  const { stdout, exitCode } = await sandbox.run({
    language: 'python',
    script: 'find-missing.py',
    args: [],
    files: new Map([['find-missing.py', Buffer.from(FIND_MISSING)]]),
    stdin: JSON.stringify({ sources, modules, scripts }),
    timeoutMs: 20_000,
    signal: job.signal,
  });
  return exitCode === 0 ? stdout.text.split('\n').filter(Boolean) : modules;
}
