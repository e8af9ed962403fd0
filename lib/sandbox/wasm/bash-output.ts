import { type Bash, parse, type ScriptNode, type StatementNode } from 'just-bash';
import type { Print } from './protocol';

const SINKS: Record<string, 1 | 2> = { '/dev/.stdout': 1, '/dev/.stderr': 2 };

/**
 * just-bash hands over a script's output only at its end, and drops it if the script is stopped. So each top-level
 * statement of the next script is redirected to two files, and what is added to those is printed at once.
 */
export function printAsItGoes(bash: Bash, print: Print): void {
  const { fs } = bash;
  const appendFile = fs.appendFile.bind(fs);
  fs.appendFile = async (path, content, options) => {
    const fd = SINKS[path];
    if (!fd) return appendFile(path, content, options);
    const encoding = typeof options === 'string' ? options : options?.encoding;
    print(fd, typeof content === 'string' ? Buffer.from(content, encoding ?? 'utf8') : content);
  };

  let isNext = true;
  bash.registerTransformPlugin({
    name: 'print-as-it-goes',
    transform({ ast }: { ast: ScriptNode }): { ast: ScriptNode } {
      // `exec` redirects all that follows it, which these redirections would undo.
      const applies = isNext && !JSON.stringify(ast).includes('"value":"exec"');
      isNext = false;
      return { ast: applies ? { ...ast, statements: ast.statements.map(redirected) } : ast };
    },
  });
}

function redirected(statement: StatementNode): StatementNode {
  const [wrapper] = parse('{ :; } >>/dev/.stdout 2>>/dev/.stderr').statements;
  const group = wrapper?.pipelines[0]?.commands[0];
  if (!wrapper || group?.type !== 'Group') return statement;
  group.body = [statement];
  return wrapper;
}
