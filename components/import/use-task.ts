import { useEffect, useRef, useState } from 'react';
import { type ImportProgress, readImportStream } from '@/lib/server/import-api';
import { messageOf } from '@/lib/user-error';

export type Progress = Omit<ImportProgress, 'step'> & { step: ImportProgress['step'] | 'reading' | 'sending' };

interface Tools {
  signal: AbortSignal;
  report: (progress: Progress) => void;
  /** Posts a form or JSON to an import route, and follows its progress to the result. */
  post: <Result>(url: string, body: object) => Promise<Result>;
}

export interface Task {
  /** Present while it runs. */
  progress?: Progress;
  error?: string;
  start: (first: Progress['step'], work: (tools: Tools) => Promise<void>) => void;
  cancel: () => void;
}

/** One long step of an import at a time. Closing the dialog cancels it. */
export function useTask(): Task {
  const [state, setState] = useState<Pick<Task, 'progress' | 'error'>>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  function cancel(): void {
    running.current?.abort();
    setState({});
  }

  const start: Task['start'] = (first, work) => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    let isOver = false;
    const report = (progress: Progress): void => void (signal.aborted || isOver || setState({ progress }));
    const end = (error?: string): void => {
      isOver = true;
      if (!signal.aborted) setState({ error });
    };
    const post = async <Result>(url: string, body: object): Promise<Result> => {
      const content =
        body instanceof FormData
          ? { body }
          : { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
      const response = await fetch(url, { method: 'POST', signal, ...content }).catch(() => {
        throw new Error('It could not be sent. Check that Skillyard is running, and that the files can be read.');
      });
      return readImportStream(response, report);
    };
    report({ step: first, done: 0, unit: 'files' });
    work({ signal, report, post }).then(
      () => end(),
      (error: unknown) => end(messageOf(error)),
    );
  };

  return { ...state, start, cancel };
}
