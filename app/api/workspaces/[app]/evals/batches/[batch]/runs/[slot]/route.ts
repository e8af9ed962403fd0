import { batchId, evalsRoute } from '@/app/_http/evals-route';

export const POST = evalsRoute<{ batch: string; slot: string }>((evals, { params }) =>
  evals.openRun(batchId(params.batch), params.slot),
);
