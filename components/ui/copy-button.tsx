import { type ReactNode, useEffect, useState } from 'react';
import { toast } from 'sonner';
import { Button } from './button';

const CONFIRM_MS = 1500;

/** `text` may be a function, where making the text is costly. */
export function CopyButton({ text, label = 'Copy' }: { text: string | (() => string); label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === 'string' ? text : text());
      setCopied(true);
    } catch {
      toast.error('The browser does not let this page copy. Select the text and copy it yourself.');
    }
  }

  return (
    <Button look="small" onClick={copy} aria-live="polite">
      {copied ? 'Copied' : label}
    </Button>
  );
}
