import { chatRoute } from '@/app/_http/chat-route';

export const GET = chatRoute<{ index: string }>(({ app, address, params }) =>
  app.chatDesk.pastRequest(address, Number(params.index)),
);
