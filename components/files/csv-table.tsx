import Papa from 'papaparse';
import { type ReactNode, useMemo } from 'react';
import { ScrollBox } from '@/components/ui/scroll-box';
import { count } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';

const MOST_ROWS = 300;
const MOST_COLUMNS = 50;
const LONGEST_CELL = 300;

export function CsvTable({ text }: { text: string }): ReactNode {
  const { data, meta } = useMemo(
    () => Papa.parse<string[]>(text, { preview: MOST_ROWS + 1, skipEmptyLines: true }),
    [text],
  );
  const [head = [], ...rows] = data;
  const width = Math.max(0, ...data.map((row) => row.length));
  const cellsOf = (row: string[]): string[] =>
    Array.from({ length: Math.min(width, MOST_COLUMNS) }, (_, index) =>
      visible(row[index]?.slice(0, LONGEST_CELL) ?? ''),
    );
  return (
    <>
      <ScrollBox label="The table" className="max-h-[62dvh] overflow-x-auto rounded-lg border">
        <table className="w-full text-left text-xs tabular-nums">
          <thead className="sticky top-0 bg-panel">
            <tr>
              {cellsOf(head).map((cell, index) => (
                <th key={index} className="whitespace-nowrap px-3 py-1.5 font-semibold">
                  {cell || <span className="sr-only">Column {index + 1}</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, line) => (
              <tr key={line} className="border-t">
                {cellsOf(row).map((cell, index) => (
                  <td key={index} className="px-3 py-1 align-top">
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollBox>
      <p className="mt-2 text-muted text-xs">
        {meta.truncated && meta.cursor < text.length ? 'The first ' : ''}
        {count(rows.length, 'row')}, {width > MOST_COLUMNS ? `the first ${MOST_COLUMNS} of ` : ''}
        {count(width, 'column')}
      </p>
    </>
  );
}
