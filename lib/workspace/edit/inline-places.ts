import { checkDefinition } from '../../skills/define-skill';
import type { Range } from '../../skills/diagnostic';
import { readYaml } from '../../skills/yaml';

interface Place {
  line: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
}

/**
 * An inline skill is judged as the files that it would make. The function returned takes a place in one of those to
 * agent.yaml: to the very characters if the line is written there as it is, else to its key.
 */
export function inlinePlaces(configText: string, index: number): (file: string, place?: Place) => Range {
  const { value, rangeAt } = readYaml(configText);
  const { files } = checkDefinition((value as { skills?: unknown[] } | undefined)?.skills?.[index]);
  const configLines = configText.split('\n');

  return (file, place) => {
    const lines = new TextDecoder().decode(files.get(file)).split('\n');
    const key = rangeAt(['skills', index, ...keysOf(file, lines, place?.line)]);
    if (!place) return key;
    const { line, column = 1, endLine, endColumn = column } = place;
    const written = lines[line - 1] ?? '';
    const at = written.trim()
      ? configLines.findIndex((each, row) => row >= key.line - 1 && each.endsWith(written))
      : -1;
    if (at < 0 || at >= key.line + lines.length) return key;
    const shift = (configLines[at]?.length ?? 0) - written.length;
    const end = endLine === line ? endColumn : written.length + 1;
    return { line: at + 1, column: column + shift, endLine: at + 1, endColumn: end + shift };
  };
}

function keysOf(file: string, lines: string[], line: number | undefined): string[] {
  if (file !== 'SKILL.md') return file.split(/\/(.*)/s, 2);
  if (line === undefined) return ['name'];
  if (line > lines.indexOf('---', 1)) return ['instructions'];
  const keys = lines.slice(0, line).flatMap((each) => /^[\w-]+(?=:)/.exec(each) ?? []);
  return keys.slice(-1);
}
