import { isObject } from '../../trace/event';
import type { Parameter } from './parameter';
import { valueInAnswer, valuesInPrompt } from './prompt-values';
import type { Task } from './task';
import type { Exchange } from './turns';
import { spaced } from './words';

/** Values from the person's answers, the steps so far, the prompt, the prompt before, and the skill: in that order. */
export function fillParameters(
  parameters: Parameter[],
  task: Task,
  done: Exchange[],
  topic: Set<string>,
): Map<Parameter, string> {
  const values = fromTask(parameters, task, topic);
  for (const parameter of parameters.filter(({ name }) => !task.answers.some((answer) => answer.parameter === name))) {
    const value = fromResults(parameter, done);
    if (value !== undefined) values.set(parameter, value);
  }
  fillFromFiles(parameters, values, task);
  let earlier = task.previous;
  for (let depth = 0; earlier && depth < 10; earlier = earlier.previous, depth++) {
    for (const [parameter, value] of fromTask(parameters, earlier, topic))
      if (!values.has(parameter)) values.set(parameter, value);
  }
  return new Map(
    parameters.flatMap((parameter) => {
      const value = values.get(parameter) ?? parameter.preset;
      return value === undefined ? [] : [[parameter, value] as const];
    }),
  );
}

/** An attached file goes to an open parameter: by name where a file is wanted, and by content where a text is. */
function fillFromFiles(parameters: Parameter[], values: Map<Parameter, string>, { files = [] }: Task): void {
  const unused = files.filter(({ name }) => ![...values.values()].includes(name));
  for (const parameter of parameters.filter((each) => !values.has(each) && !each.isFixed && !each.type)) {
    const words = spaced(parameter.name);
    if (/\bout/.test(words)) continue;
    const wantsFile =
      /\b(file|filename|filepath|path|input|source|pdf|csv|image|document)\b/.test(words) ||
      /\.[a-z]\w+$/.test(parameter.example ?? '');
    const wantsText = parameter.required && /\b(text|content)\b/.test(words);
    const file = wantsFile || wantsText ? unused.shift() : undefined;
    const value = wantsFile ? file?.name : file?.text;
    if (value) values.set(parameter, value);
  }
}

function fromTask(parameters: Parameter[], { prompt, answers }: Task, topic: Set<string>): Map<Parameter, string> {
  const values = valuesInPrompt(parameters, prompt, topic);
  for (const { parameter: name, text } of answers) {
    const asked = parameters.find((parameter) => parameter.name === name);
    if (!asked) continue;
    // One reply may give several values, or say the whole request again.
    const open = parameters.filter((each) => each === asked || (each.required && !values.has(each)));
    const several = [parameters, open]
      .map((wanted) => valuesInPrompt(wanted, `Use ${text}`, topic))
      .find((found) => found.size > 1 && found.has(asked));
    const single = valueInAnswer(asked, text);
    if (several) for (const [parameter, value] of several) values.set(parameter, value);
    else if (single !== undefined) values.set(asked, single);
  }
  return values;
}

/** A field of the same name in what an earlier tool returned, or a script printed as JSON. */
function fromResults({ name, required }: Parameter, done: Exchange[]): string | undefined {
  if (!required) return undefined;
  for (const { result } of done.toReversed()) {
    const fields = 'stdout' in result ? parsed(String(result.stdout)) : 'file_path' in result ? {} : result;
    const value = Object.entries(isObject(fields) ? fields : {}).find(([key]) => spaced(key) === spaced(name))?.[1];
    if (value !== undefined && typeof value !== 'object') return String(value);
  }
  return undefined;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
