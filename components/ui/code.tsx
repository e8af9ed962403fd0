import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { formatNumber } from '@/lib/trace/format';
import { visible } from '@/lib/trace/visible';
import { Button } from './button';
import { CopyButton } from './copy-button';

/** Laying out more than this at once would make stepping through a chat stutter. */
const SHOWN_AT_FIRST = 12_000;

export const CODE_BOX = 'whitespace-pre-wrap rounded-lg border bg-panel px-3 py-2 font-mono text-xs wrap-anywhere';

interface SectionProps {
  title: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, action, children }: SectionProps): ReactNode {
  return (
    <div>
      <div className="flex min-h-6 items-center justify-between gap-2 [&>button]:-mr-1.5">
        <h3 className="min-w-0 font-semibold text-2xs text-muted wrap-anywhere">{title}</h3>
        {action}
      </div>
      {children}
    </div>
  );
}

/** A string, and the colon that makes it a key. */
const JSON_STRING = /("(?:[^"\\]|\\.)*")(:?)/;

function colourJson(text: string): ReactNode[] {
  return text.split(JSON_STRING).map((piece, index, pieces) =>
    index % 3 === 1 ? (
      <span key={index} className={pieces[index + 1] ? 'text-l2' : 'text-good'}>
        {piece}
      </span>
    ) : (
      piece
    ),
  );
}

interface CodeProps {
  text: string;
  isJson?: boolean;
  className?: string;
}

export function Code({ text, isJson, className }: CodeProps): ReactNode {
  const [shownWhole, setShownWhole] = useState<string>();
  const hidden = shownWhole === text ? 0 : text.length - SHOWN_AT_FIRST;
  const shown = visible(hidden > 0 ? text.slice(0, SHOWN_AT_FIRST) : text);
  const coloured = isJson && text.length <= SHOWN_AT_FIRST ? colourJson(shown) : shown;
  return (
    <>
      <pre className={clsx(CODE_BOX, className)}>{coloured || <span className="text-muted">(empty)</span>}</pre>
      {hidden > 0 && (
        <Button look="link" onClick={() => setShownWhole(text)}>
          Show the other {formatNumber(hidden)} characters
        </Button>
      )}
    </>
  );
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? '');
}

interface CodeSectionProps {
  title: ReactNode;
  /** Text is shown as it is, anything else as JSON. */
  value: unknown;
  className?: string;
}

export function CodeSection({ title, value, className }: CodeSectionProps): ReactNode {
  const text = asText(value);
  return (
    <Section title={title} action={text && <CopyButton text={text} />}>
      <Code text={text} isJson={typeof value !== 'string'} className={className} />
    </Section>
  );
}
