import { route } from '@/app/_http/route';

export const GET = route<{ app: string }>(({ params, playground }) => playground.app(params.app).contextEstimate());
