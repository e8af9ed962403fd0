import { findSkillFile, pathBelow } from '../../skills/paths';
import { decodeText } from '../../skills/text';
import { diffRows } from '../../trace/diff-rows';
import { type Difference, fieldText } from '../../trace/difference';
import type { Step } from '../../trace/step';
import { prefixed } from '../../trace/tool-names';
import { readWorkspaceFile } from '../../workspace/folder-tree';
import type { Workspace } from '../../workspace/workspace';
import { isMarkedAsRecorded } from './recorded-mark';

/** The file behind a difference. */
export interface Source {
  /** Relative to the workspace. */
  path: string;
  line?: number;
}

export function sourceOf(difference: Difference, workspace: Workspace): Source | undefined {
  const place = placeOf(difference, workspace);
  const bytes = place && readWorkspaceFile(workspace.root, place.path);
  return place && bytes && { ...place, line: lineOf(difference, decodeText(bytes).text.split('\n')) };
}

/** The files that a replay found marked as recorded. */
export function unwrittenSources(steps: readonly Step[], workspace: Workspace): Source[] {
  const places = steps.flatMap(
    (step) => (step.notes?.standIn && placeOf({ ...step, callId: step.call?.id }, workspace)) || [],
  );
  const distinct = [...new Map(places.map((place) => [place.path, place])).values()];
  return distinct.filter(({ path }) => isMarkedAsRecorded(readWorkspaceFile(workspace.root, path)));
}

function placeOf(
  { skill: name, file, name: toolName, callId }: Pick<Difference, 'skill' | 'file' | 'name' | 'callId'>,
  { skills, config, configFile }: Workspace,
): Source | undefined {
  const named = skills.filter(({ report, id }) => name && (report.name === name || id.split('/').at(-1) === name));
  const skill = callId && (named.find(({ standing }) => standing === 'offered') ?? named[0]);
  if (skill && skill.source !== 'inline') {
    const shown = file && skill.report.files.includes(file) ? file : (findSkillFile(skill.report.files) ?? 'SKILL.md');
    return { path: pathBelow(skill.id, shown) };
  }
  const tool = config.additional_tools.find(
    (each) => prefixed(each.name, config.toolset.tool_name_prefix) === toolName,
  );
  const path = tool?.script ?? configFile;
  return path === undefined ? undefined : { path };
}

/** Where the first changed words of the result stand in the file, or else where a traceback points. */
function lineOf({ fields: [change], file }: Difference, lines: readonly string[]): number | undefined {
  const now = fieldText(change?.now);
  const raisedAt = [...now.matchAll(/File "([^"\n]+)", line (\d+)/g)].findLast(([, path]) => path === file)?.[2];
  if (raisedAt) return Number(raisedAt);
  const rows = diffRows(fieldText(change?.recorded), now).filter((row) => typeof row !== 'number');
  const changed = rows.findIndex(({ matched }) => !matched);
  const { left, right } =
    [...rows.slice(changed), ...rows.slice(0, changed).reverse()].find((row) => row.right?.text.trim()) ?? {};
  if (!right) return undefined;
  if (change?.field === 'content' && lines[right.number - 1] === right.text) return right.number;

  // YAML folds a long line, and a script prints only part of its own, so a few words are tried too.
  const [oldWords = [], words = []] = [left, right].map((line) => line?.text.trim().split(' '));
  const from = words.findIndex((word, index) => word !== oldWords[index]);
  const phrases = [words, words.slice(from, from + 3), words.slice(Math.max(0, from - 2), from + 1)].map((some) =>
    some.join(' '),
  );
  return phrases.map((phrase) => (phrase ? lines.findIndex((line) => line.includes(phrase)) + 1 : 0)).find(Boolean);
}
