import { batchId, evalsRoute } from '@/app/_http/evals-route';
import { fileResponse } from '@/app/_http/file-response';

export const GET = evalsRoute<{ batch: string }>((evals, { params }) =>
  fileResponse(evals.archive(batchId(params.batch)), 'benchmark.zip', 'attachment'),
);
