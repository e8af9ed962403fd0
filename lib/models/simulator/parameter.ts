import { isObject, type JsonObject } from '../../trace/event';

/** An argument of a tool or a script. */
export interface Parameter {
  name: string;
  required: boolean;
  type?: 'number' | 'integer' | 'boolean' | 'list' | 'numbers' | 'object';
  /** A description, or the placeholder that stood for it. */
  hint?: string;
  choices?: string[];
  /** A value from the skill's example, which shows what kind of thing is wanted. */
  example?: string;
  /** A value to use if the prompt has none. */
  preset?: string;
  /** For scripts: its option, dashes included. Without one it is positional. */
  flag?: string;
  /** For scripts: a word of the command itself, such as a subcommand. */
  isFixed?: boolean;
}

export function parametersOfSchema({ properties, required }: JsonObject): Parameter[] {
  return Object.entries(isObject(properties) ? properties : {}).map(([name, schema]) => {
    const field = isObject(schema) ? schema : {};
    return {
      name,
      required: Array.isArray(required) && required.includes(name),
      type: typeOf(field),
      hint: typeof field.description === 'string' ? field.description : undefined,
      choices: Array.isArray(field.enum) ? field.enum.map(String) : undefined,
      preset: Array.isArray(required) && required.includes(name) ? field.default?.toString() : undefined,
    };
  });
}

function typeOf({ type, items }: JsonObject): Parameter['type'] {
  const name = String([type].flat()[0]).toLowerCase();
  if (name === 'array') return isObject(items) && /number|integer/i.test(String(items.type)) ? 'numbers' : 'list';
  return (['number', 'integer', 'boolean', 'object'] as const).find((known) => known === name);
}

function itemsOf(value: string): string[] {
  const items = value.split(/,|;|\sand\s/).map((item) => item.trim());
  return items.filter(Boolean);
}

/** A value as a tool's schema wants it; undefined if the text is no such value. */
export function typedValue({ type }: Parameter, value: string): unknown {
  switch (type) {
    case 'number':
      return Number.isFinite(Number(value)) ? Number(value) : undefined;
    case 'integer':
      return Number.isInteger(Number(value)) ? Number(value) : undefined;
    case 'boolean':
      return /^(?:true|yes|y|on|1)$/i.test(value);
    case 'list':
      return itemsOf(value);
    case 'numbers':
      return value.match(/-?\d+(?:\.\d+)?/g)?.map(Number);
    case 'object':
      try {
        return [JSON.parse(value)].find(isObject);
      } catch {
        return undefined;
      }
    default:
      return value;
  }
}
