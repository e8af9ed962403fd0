import { chatRoute } from '@/app/_http/chat-route';

export const GET = chatRoute<{ hash: string }>(({ app, address, params }) =>
  app.chatDesk.requestHead(address, params.hash),
);
