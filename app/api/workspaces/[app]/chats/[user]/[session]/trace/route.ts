import { chatRoute } from '@/app/_http/chat-route';
import { fileResponse } from '@/app/_http/file-response';
import { formatTrace, traceFileName } from '@/lib/trace/golden';

export const GET = chatRoute(({ app, address }) => {
  const { title, entries, initialState } = app.chatDesk.maskedView(address);
  return fileResponse(formatTrace(entries, initialState), traceFileName(title), 'attachment');
});
