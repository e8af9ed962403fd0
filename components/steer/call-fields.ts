import { isObject, type JsonObject } from '@/lib/trace/event';

/** One input of the form for a call. `json` takes whatever has no simpler input. */
export interface CallField {
  name: string;
  kind: 'text' | 'number' | 'choice' | 'json';
  required: boolean;
  description?: string;
  /** For `choice`. */
  options: unknown[];
  example?: string;
}

export function fieldsOf({ properties, required }: JsonObject): CallField[] {
  return Object.entries(isObject(properties) ? properties : {}).map(([name, given]) => {
    const schema = isObject(given) ? given : {};
    const variants = [schema, ...(Array.isArray(schema.anyOf) ? schema.anyOf.filter(isObject) : [])];
    const types = variants.flatMap(({ type }) => type ?? []).map((type) => String(type).toLowerCase());
    const [type = '', ...others] = types.filter((each) => each !== 'null');
    const options = Array.isArray(schema.enum)
      ? schema.enum
      : type === 'boolean' && others.length === 0
        ? [true, false]
        : [];
    const simple =
      others.length > 0
        ? undefined
        : type === 'string'
          ? 'text'
          : /^(number|integer)$/.test(type)
            ? 'number'
            : undefined;
    return {
      name,
      kind: options.length > 0 ? 'choice' : (simple ?? 'json'),
      required: Array.isArray(required) && required.includes(name),
      description: typeof schema.description === 'string' ? schema.description : undefined,
      options,
      example: type === 'object' ? '{"key": "value"}' : type === 'array' ? '["one", "two"]' : undefined,
    };
  });
}

/** The arguments for what was typed, without the fields left empty. Throws an error that names a field. */
export function argsOf(fields: readonly CallField[], typed: (name: string) => string): JsonObject {
  const filled = fields.filter(({ name }) => typed(name) !== '');
  return Object.fromEntries(
    filled.map(({ name, kind, example }) => {
      if (kind === 'text') return [name, typed(name)];
      if (kind === 'number') return [name, Number(typed(name))];
      try {
        return [name, JSON.parse(typed(name))];
      } catch {
        throw new Error(`${name} must be JSON${example ? `, such as ${example}` : ''}.`);
      }
    }),
  );
}
