import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { requestJson, workspaceUrl } from '@/components/data/http';
import { openFile } from '@/components/data/selection';
import { useWorkspace } from '@/components/data/workspace';
import { Disclosure } from '@/components/ui/disclosure';
import type { Coverage } from '@/lib/evals/goldens/coverage';
import { count } from '@/lib/trace/format';

const MOST_LISTED = 200;

export function CoverageBar(): ReactNode {
  const url = `${workspaceUrl(useWorkspace().name)}/coverage`;
  const { data } = useQuery({
    queryKey: ['tests', url],
    queryFn: ({ signal }) => requestJson<Coverage>(url, { signal }),
    meta: { hasNoPlaceForError: true },
  });
  if (!data) return null;
  const { fileCount, untouched } = data;
  const files = untouched.flatMap(({ files, ...skill }) => files.map((file) => ({ ...skill, file })));
  const covered = fileCount - files.length;
  const skills = untouched.filter(({ isWholeSkill }) => isWholeSkill).length;
  const looseFiles = files.filter(({ isWholeSkill }) => !isWholeSkill).length;
  if (fileCount === 0) return null;
  return (
    <div className="shrink-0 space-y-1.5 border-t px-3.5 py-3">
      <h2 className="flex justify-between font-semibold text-2xs text-muted">
        Covered by tests{' '}
        <span className="font-normal">
          {covered} of {count(fileCount, 'file')}
        </span>
      </h2>
      <div aria-hidden className="h-2 overflow-hidden rounded-full bg-line">
        <div className="h-full bg-good" style={{ width: `${(covered / fileCount) * 100}%` }} />
      </div>
      {files.length > 0 && (
        <Disclosure
          summary={
            <span className="text-muted text-xs">
              No test touches {skills > 0 && count(skills, 'skill')}
              {skills > 0 && looseFiles > 0 && ' and '}
              {looseFiles > 0 && count(looseFiles, skills > 0 ? 'other file' : 'file')}
            </span>
          }
        >
          <ul className="max-h-[25dvh] overflow-y-auto">
            {files.slice(0, MOST_LISTED).map(({ skillId, skill, file }) => (
              <li key={`${skillId}/${file}`}>
                <button
                  type="button"
                  title={`${skill}/${file}`}
                  onClick={() => openFile(skillId, file)}
                  className="block h-6 w-full truncate rounded-md px-1 text-left font-mono text-xs hover:bg-hover"
                >
                  <span className="text-muted">{skill}/</span>
                  {file}
                </button>
              </li>
            ))}
            {files.length > MOST_LISTED && (
              <li className="px-1 text-muted text-xs">and {files.length - MOST_LISTED} more</li>
            )}
          </ul>
        </Disclosure>
      )}
    </div>
  );
}
