import type { ReactNode } from 'react';
import { select } from '@/components/data/selection';
import { Button } from '@/components/ui/button';
import { describeModel } from '@/lib/evals/batch';
import { describeArm } from '@/lib/evals/graded/report';
import { type BatchSummary, type Headline, sameModel } from '@/lib/evals/headline';
import { percent, type Share } from '@/lib/evals/statistics';
import { Block, Table } from './parts';

/** The last finished batch of each model that was asked the same about the same version. */
export function ModelTable({ shown, history }: { shown: BatchSummary; history: BatchSummary[] }): ReactNode {
  const alike = history.filter(
    ({ suite, version, against, headline }) =>
      headline && suite === shown.suite && version === shown.version && against === shown.against,
  );
  const latest = alike.filter((batch) => alike.find(({ model }) => sameModel(model, batch.model)) === batch).reverse();
  if (latest.length < 2) return null;
  const figures =
    shown.kind === 'graded' ? ['Pass rate', 'Baseline', 'Tokens', 'Time'] : ['Prompts passed', 'Precision', 'Recall'];
  return (
    <Block title="Models compared" hint="The same tests on the same version of the skill.">
      <Table label="Results by model" head={['Model', ...figures, 'Errors']}>
        {latest.map(({ id, model, headline }) => (
          <tr key={id} className="whitespace-nowrap">
            <th scope="row">
              <Button look="link" className="-ml-1.5" onClick={() => select({ batch: String(id) })}>
                {describeModel(model)}
              </Button>
            </th>
            {headline && cellsOf(headline).map((cell, column) => <td key={figures[column]}>{cell}</td>)}
            <td className={headline?.errors ? 'text-bad' : 'text-muted'}>{headline?.errors}</td>
          </tr>
        ))}
      </Table>
    </Block>
  );
}

function cellsOf({ triggers, arms }: Headline): string[] {
  if (triggers)
    return [
      `${triggers.passed} of ${triggers.prompts}`,
      withInterval(triggers.precision),
      withInterval(triggers.recall),
    ];
  if (!arms) return [];
  const [passRate, tokens, time] = describeArm(arms[0]);
  return [passRate, describeArm(arms[1])[0], tokens, time];
}

export function withInterval({ rate, low, high }: Share): string {
  return rate === null ? '–' : `${percent(rate)} (${percent(low)}\u00A0to\u00A0${percent(high)})`;
}
