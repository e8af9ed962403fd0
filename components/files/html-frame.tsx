import { type ReactNode, useId, useState } from 'react';
import { Switch } from '@/components/ui/switch';

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data: blob:; font-src data:; form-action 'none'";

/** A frame may always go to another address, unless the page around it forbids that. So there are two. */
function framed(html: string, sandbox: string): string {
  const quoted = html.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><body style="margin:0"><iframe title="The page" sandbox="${sandbox}" style="position:fixed;width:100%;height:100%;border:0" srcdoc="${quoted}"></iframe>`;
}

/** A stranger's page, in an origin of its own, with no way to load or request anything. */
export function HtmlFrame({ html, title }: { html: string; title: string }): ReactNode {
  const [runsScripts, setRunsScripts] = useState(false);
  const id = useId();
  const sandbox = runsScripts ? 'allow-scripts' : '';
  return (
    <>
      <div className="mb-2 flex flex-wrap items-center justify-between gap-x-4 text-muted text-xs">
        <p>The page is isolated, and can load nothing from the network.</p>
        {/<script/i.test(html) && (
          <p className="flex items-center gap-1">
            <label htmlFor={id}>Run its scripts</label>
            <Switch id={id} on={runsScripts} onClick={() => setRunsScripts(!runsScripts)} />
          </p>
        )}
      </div>
      <iframe
        key={sandbox}
        title={title}
        sandbox={sandbox}
        srcDoc={framed(html, sandbox)}
        className="h-[58dvh] w-full rounded-lg border bg-[#fff] scheme-light"
      />
    </>
  );
}
