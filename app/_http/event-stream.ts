/** A reader this far behind has stopped reading. It is dropped, and catches up when it connects again. */
const MAX_UNREAD_BYTES = 256 * 1024 * 1024;

interface EventStream {
  response: Response;
  send(data: unknown): void;
  close(): void;
  /** Settles when either side has closed it. */
  closed: Promise<void>;
}

/** Server-sent events, one JSON value each. */
export function openEventStream(): EventStream {
  let controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  let onClosed = (): void => {};
  const closed = new Promise<void>((resolve) => {
    onClosed = resolve;
  });
  const forget = (): void => {
    controller = undefined;
    onClosed();
  };
  const close = (): void => {
    controller?.close();
    forget();
  };
  const body = new ReadableStream<Uint8Array>(
    {
      start(opened) {
        controller = opened;
        // The headers go out with the first chunk, and tell the client that it was accepted.
        opened.enqueue(Buffer.from(': open\n\n'));
      },
      cancel: forget,
    },
    new ByteLengthQueuingStrategy({ highWaterMark: MAX_UNREAD_BYTES }),
  );
  return {
    response: new Response(body, { headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-store' } }),
    send(data) {
      if ((controller?.desiredSize ?? 0) <= 0) close();
      controller?.enqueue(Buffer.from(`data: ${JSON.stringify(data)}\n\n`));
    },
    close,
    closed,
  };
}
