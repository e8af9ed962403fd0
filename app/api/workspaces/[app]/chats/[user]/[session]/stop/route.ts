import { chatRoute } from '@/app/_http/chat-route';

export const POST = chatRoute(({ app, address }) => app.chats.stop(address));
