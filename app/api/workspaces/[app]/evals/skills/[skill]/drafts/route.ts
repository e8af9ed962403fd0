import { evalsRoute } from '@/app/_http/evals-route';

export const POST = evalsRoute<{ skill: string }>((evals, { request, params }) =>
  evals.draft(params.skill, request.signal),
);
