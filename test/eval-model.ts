import type { GeminiPart } from './mock-gemini';
import type { Wire } from './mock-server';

/** A request to the mock Gemini, as a test of triggers or evals wants to see it. */
export interface Asked {
  /** Which job the model was given. */
  role: 'agent' | 'judge' | 'rewrite' | 'draft';
  /** The first message: the user's prompt, or the material of another job. */
  prompt: string;
  /** What `list_skills` returned; undefined before it was called. */
  catalogue?: string;
  /** The instructions of each skill that was loaded. */
  loaded: string[];
}

export function readRequest(body: Wire): Asked {
  const system = body.systemInstruction?.parts[0].text ?? '';
  const role = /^You (grade|rewrite|draft)/.exec(system)?.[1] ?? 'agent';
  const results = body.contents
    .flatMap(({ parts }: Wire) => parts)
    .flatMap(({ functionResponse: result }: Wire) =>
      result ? { name: result.name, ...(result.response.content ?? result.response) } : [],
    );
  return {
    role: role === 'grade' ? 'judge' : (role as Asked['role']),
    prompt: body.contents[0].parts[0].text,
    catalogue: results.find(({ name }: Wire) => name === 'list_skills')?.result,
    loaded: results.flatMap(({ instructions }: Wire) => instructions ?? []),
  };
}

export const list = (): GeminiPart[] => [{ functionCall: { name: 'list_skills', args: {} } }];
export const load = (skill_name: string): GeminiPart[] => [
  { functionCall: { name: 'load_skill', args: { skill_name } } },
];
export const reply = (value: string | object): GeminiPart[] => [
  { text: typeof value === 'string' ? value : JSON.stringify(value) },
];

export function triggerSet(should: string[], shouldNot: string[] = []): string {
  const queries = [...should, ...shouldNot].map((query, at) => ({ query, should_trigger: at < should.length }));
  return JSON.stringify(queries, null, 2);
}
