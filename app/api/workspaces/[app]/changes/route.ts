import * as z from 'zod';
import { readBody } from '@/app/_http/body';
import { route } from '@/app/_http/route';
import { TEMPLATE_IDS } from '@/lib/workspace/edit/templates';

const text = z.string();

const change = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('create-file'), path: text, base64: text.optional() }),
  z.object({ kind: z.literal('move'), from: text, to: text }),
  z.object({ kind: z.literal('delete'), path: text }),
  z.object({
    kind: z.literal('save-as-utf8'),
    path: text,
    encoding: z.enum(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252']),
  }),
  z.object({
    kind: z.literal('create-skill'),
    name: text,
    description: text.max(1024),
    template: z.enum(TEMPLATE_IDS),
  }),
  z.object({ kind: z.literal('rename-skill'), skill: text, name: text }),
  z.object({ kind: z.literal('delete-skill'), skill: text }),
  z.object({ kind: z.literal('turn-on'), feature: z.enum(['shell', 'javascript']) }),
  z.object({ kind: z.literal('list-skill'), skill: text }),
  z.object({ kind: z.literal('restore'), id: text }),
  z.object({ kind: z.literal('undo'), token: text }),
]);

export const POST = route<{ app: string }>(async ({ request, params, playground }) => {
  const body = await readBody(request, change);
  return (await playground.app(params.app).files()).change(body);
});
