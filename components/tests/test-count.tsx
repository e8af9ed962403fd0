import type { ReactNode } from 'react';
import { openTest, select } from '@/components/data/selection';
import { TONES, type Tone } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { tallyOf } from '@/lib/evals/goldens/result';
import type { TestSummary } from '@/lib/server/tests-api';
import { count } from '@/lib/trace/format';
import { useTests } from './use-tests';

function counted(tests: TestSummary[], tally: ReturnType<typeof tallyOf>): TestSummary[] {
  return tests.filter(({ file, status }) => status && tallyOf(file, status) === tally);
}

function summaryOf(tests: TestSummary[]): [string, Tone] {
  const [passed, failed] = [counted(tests, 'passed').length, counted(tests, 'failed').length];
  const all = count(tests.length, 'test');
  if (failed > 0) return [`${failed} of ${all} ${failed === 1 ? 'differs' : 'differ'}`, 'bad'];
  if (tests.some(({ running }) => running)) return ['Replaying…', 'muted'];
  if (tests.every(({ status }) => !status)) return [`${all} not run`, 'muted'];
  return [`${passed} of ${all} ${passed === 1 ? 'passes' : 'pass'}`, passed === tests.length ? 'good' : 'muted'];
}

/** For the status bar. It leads to the first failure, or else to the list. */
export function TestCount(): ReactNode {
  const tests = useTests().data?.tests ?? [];
  if (tests.length === 0) return null;
  const [text, tone] = summaryOf(tests);
  const show = (): void => {
    select({ side: 'tests', pane: 'skills' });
    const [failure] = counted(tests, 'failed');
    if (failure) openTest(failure.id);
  };
  return (
    <span role="status" className="-mr-3 flex">
      <Button look="small" onClick={show}>
        <span className={TONES[tone]}>{text}</span>
      </Button>
    </span>
  );
}
