import { Play, SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { MAX_PARALLEL, MAX_RUNS } from '@/lib/evals/batch';
import { describeEstimate, type Estimate } from '@/lib/evals/estimate';
import { count } from '@/lib/trace/format';
import { useRunSettings } from './evals-data';
import { useModels } from './use-history';

interface RunBarProps {
  title: string;
  lead: string;
  action: string;
  /** For one model. */
  estimate: Estimate;
  disabled: boolean;
  onRun: () => void;
  /** Beside the button. */
  choices?: ReactNode;
  moreOptions?: ReactNode;
}

/** The head of a page: what it tests, what a run will cost, and the button that starts it. */
export function RunBar({
  title,
  lead,
  action,
  estimate,
  disabled,
  onRun,
  choices,
  moreOptions,
}: RunBarProps): ReactNode {
  const [open, setOpen] = useState(false);
  const compare = useRunSettings((settings) => settings.compare);
  const models = useModels();
  return (
    <div className="space-y-3">
      <div>
        <h2 className="font-semibold text-lg wrap-anywhere">{title}</h2>
        <p className="text-muted">{lead}</p>
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <Button look="primary" busy={disabled} disabled={estimate.runs === 0} onClick={onRun}>
          <Play size={13} /> {action}
        </Button>
        {choices}
        <Button aria-expanded={open} onClick={() => setOpen(!open)}>
          <SlidersHorizontal size={13} /> Options
        </Button>
        {estimate.runs > 0 && (
          <span className="px-1 text-muted">
            {describeEstimate(models.map(() => estimate))}
            {models.length > 1 && `, across ${count(models.length, 'model')}`}
          </span>
        )}
      </div>
      {open && (
        <div className="grid gap-x-4 gap-y-3 rounded-lg border bg-panel p-3.5 @xl:grid-cols-2">
          <NumberField
            name="runs"
            label="Runs of each prompt"
            hint="More runs give narrower intervals."
            most={MAX_RUNS}
          />
          <NumberField
            name="parallel"
            label="Runs at a time"
            hint="Lower it if your key has a tight rate limit."
            most={MAX_PARALLEL}
          />
          <Field
            label="Compare with other models"
            hint="Model ids with commas between them. Each provider needs its key."
            placeholder="gemini-pro-latest, ollama/qwen3"
            value={compare}
            onChange={({ target }) => useRunSettings.setState({ compare: target.value })}
          />
          {moreOptions}
        </div>
      )}
    </div>
  );
}

function NumberField({
  name,
  most,
  ...words
}: {
  name: 'runs' | 'parallel';
  label: string;
  hint: string;
  most: number;
}): ReactNode {
  const value = useRunSettings((settings) => settings[name]);
  const [typed, setTyped] = useState<string>();
  return (
    <Field
      {...words}
      type="number"
      min={1}
      max={most}
      value={typed ?? value}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        useRunSettings.setState({ [name]: Math.min(most, Math.max(1, Math.round(target.valueAsNumber) || value)) });
      }}
    />
  );
}
