import { chatRoute } from '@/app/_http/chat-route';

export const POST = chatRoute(async ({ app, address }) => (await app.traces()).replay(address));
