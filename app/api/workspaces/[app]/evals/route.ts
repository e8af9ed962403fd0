import { evalsRoute } from '@/app/_http/evals-route';

export const GET = evalsRoute((evals) => evals.suites.overview());
