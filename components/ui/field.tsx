import { type ComponentProps, type ReactNode, useId } from 'react';

interface Labels {
  label: string;
  hint?: string;
  /** Stands at the end of the label's line. */
  action?: ReactNode;
}

interface LabelledProps extends Labels {
  children: (link: { id: string; 'aria-describedby'?: string }) => ReactNode;
}

function Labelled({ label, hint, action, children }: LabelledProps): ReactNode {
  const id = useId();
  return (
    <div>
      <div className="flex min-h-6 items-center justify-between">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {action}
      </div>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="mt-1 text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Field({ label, hint, action, ...props }: ComponentProps<'input'> & Labels): ReactNode {
  return (
    <Labelled label={label} hint={hint} action={action}>
      {(link) => <input {...link} autoComplete="off" spellCheck={false} className="field" {...props} />}
    </Labelled>
  );
}

export function TextArea({ label, hint, action, ...props }: ComponentProps<'textarea'> & Labels): ReactNode {
  return (
    <Labelled label={label} hint={hint} action={action}>
      {(link) => <textarea {...link} className="field field-sizing-content block max-h-60 min-h-14" {...props} />}
    </Labelled>
  );
}
