import { batchId, evalsRoute } from '@/app/_http/evals-route';

export const GET = evalsRoute<{ batch: string }>((evals, { params }) => evals.lab.batches.read(batchId(params.batch)));

export const DELETE = evalsRoute<{ batch: string }>((evals, { params }) => evals.delete(batchId(params.batch)));
