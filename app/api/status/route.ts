import { route } from '@/app/_http/route';

export const GET = route(({ playground }) => playground.status());
