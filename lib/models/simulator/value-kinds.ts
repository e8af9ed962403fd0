import type { Parameter } from './parameter';
import { spaced } from './words';

/** Stands for each character of a prompt that is already in use, so that the rest keeps its place. */
export const TAKEN = '\u0001';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const PROPER_WORD = String.raw`(?:(?:St|Mt|Ft|Dr|Mrs?|Ms)\. )?\p{Lu}[\p{L}\p{M}\d-]*(?:['’](?!s\b)\p{L}+)?`;
const PROPER = `${PROPER_WORD}(?: (?:(?:de|del|da|van|von|of|upon|am) )?${PROPER_WORD}){0,5}`;
const PHRASE = String.raw`[\p{L}\p{M}-]+(?: [\p{L}\p{M}-]+){0,4}`;
const PAIR = String.raw`[\p{L}\d][\p{L}\d'-]{0,40}(?: ?[:=] ?| )[$€£]?-?\d+(?:,\d{3}\b)*(?:\.\d+)?%?`;
const LABEL_START = String.raw`(?:(?<=: )(?:\p{L}+ ){1,2}|(?<=\S )(?:\p{Lu}\p{L}* ){1,2})?`;
const UNIT = String.raw`[\p{L}°][\p{L}°/]*`;

export const NUMBER = String.raw`(?<![\w.,:/-])-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?![\d:/-]|\.\d)`;
export const QUOTED =
  /```\w*\n([\s\S]*?)\n?```|"([^"]+)"|“([^“”]+)”|「([^「」]+)」|`([^`]+)`|(?<![\p{L}\d])['‘]([^'‘’]+)['’](?![\p{L}\d])/gu;

const AFTER_COLON = /(?::\s+|\n)(\S[\s\S]*)/gu;
const CODE = /(?<![\w-])#?((?=[\w-]{0,40}\d)[A-Za-z\d][\w-]{1,60})(?![\w-])/gu;
const CAPITALS = /\b([A-Z]{2,6})\b/gu;
const NAME = pattern(String.raw`(?<=[^.!?\s] +)(${PROPER})`);

/** A name of several words that opens the prompt, unless its first word turns out to be a verb. */
export const OPENING_NAME = pattern(String.raw`^(?!(?:Check|Fetch|Find|Report|Try)\b)(?=\S+ \p{Lu})(${PROPER})`);

function pattern(source: string, flags = ''): RegExp {
  return new RegExp(source, `gu${flags}`);
}

interface ValueKind {
  /** Matches the parameter's name, or failing that its description. */
  named: RegExp;
  /** Where such a value stands in a prompt, surest first. The value is the first group that matched. */
  found: RegExp[];
  /** Guesses by position alone, for required parameters. They lose their filler words. */
  guessed?: RegExp[];
  /** Nothing says what the parameter is. */
  isUnknown?: boolean;
  /** Whether an answer to a question about it is taken whole. */
  isFreeText?: boolean;
}

const URL_KIND: ValueKind = {
  named: /\b(?:url|uri|link|website|site|endpoint|domain|host)\b/,
  found: [/(https?:\/\/[^\s<>"']*[^\s<>"'.,;:!?)])/gu, /(?<![\w@.-])((?:[a-z\d-]+\.)+[a-z]{2,}(?:\/\S*\w)?)/gu],
};
const EMAIL: ValueKind = { named: /\be ?mail\b/, found: [/(?<![\w.+-])([\w.+-]+@[\w-]+(?:\.[\w-]+)+)/gu] };
const FILE: ValueKind = {
  named: /\b(?:files?|filename|path|dir|directory|folder|pdf|csv|image|document)\b/,
  found: [/(?<![\w./~@:-])([\w./~-]*\w\.[a-z]\w{1,9}|[.~]{0,2}\/[\w./-]*\w)(?![\w@])/gu, QUOTED],
};
const DATE: ValueKind = {
  named: /\b(?:date|birthday|birthdate|deadline|since|until|yyyy)\b/,
  found: [
    pattern(
      String.raw`\b(\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|${DAY} ${MONTH}(?: \d{4})?|${MONTH} ${DAY}(?:,? \d{4})?)\b`,
      'i',
    ),
    /\b(today|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b/giu,
  ],
};
const NUMERIC: ValueKind = {
  named:
    /\b(?:n|num|number|count|amount|total|quantity|qty|price|cost|bill|rate|percent|percentage|size|length|width|height|weight|age|days|years?|months|hours|minutes|seconds|sides|people|limit|degrees|celsius|fahrenheit|distance|principal|servings)\b/,
  found: [pattern(`(${NUMBER})`)],
};
const NUMBERS: ValueKind = {
  named: /\b(?:numbers|values|scores|samples)\b/,
  found: [pattern(String.raw`(?<![\w.])(-?\d+(?:\.\d+)?(?:(?:,? and |[,;] ?| )-?\d+(?:\.\d+)?)+)`)],
};
const PLACE: ValueKind = {
  named: /\b(?:location|city|place|town|country|region|airport|port|harbou?r|station|address|zone|timezone|where)\b/,
  found: [
    pattern(String.raw`\b(?:[Ii]n|[Ff]or|[Aa]t|[Nn]ear|[Oo]f|[Aa]bout) (?:the )?(${PROPER}(?:, \p{Lu}{2}\b)?)`),
    QUOTED,
    OPENING_NAME,
    NAME,
  ],
  guessed: [pattern(String.raw`\b(?:in|at|near|for|about) (?=(${PHRASE}))`, 'i'), pattern(`^(${PROPER})`)],
};
const TEXT: ValueKind = {
  named: /\b(?:text|message|content|sentence|string|phrase|body|input|note|comment|password|words?|json|code)\b/,
  found: [QUOTED, AFTER_COLON],
  guessed: [/\b(?:saying|says|the (?:word|text|phrase|string)) (.+)/giu, /^is (\S+) an? \w+\??$/giu],
  isFreeText: true,
};

/** In order: the first kind whose `named` matches is the parameter's kind. */
const KINDS: ValueKind[] = [
  EMAIL,
  URL_KIND,
  {
    named: /\b(?:id|sku|ticket|order|isbn|iban|zip|postcode|flight|tracking|version)\b/,
    found: [/\b(v?\d+(?:\.\d+)+(?:-[\w.]*\w)?)/gu, CODE, QUOTED],
  },
  { named: /\b(?:ticker|symbol|currency|\w+ code)\b/, found: [CAPITALS, CODE, QUOTED] },
  DATE,
  FILE,
  {
    named: /\b(?:from|source|src|origin|base)\b/,
    found: [
      pattern(String.raw`\b[Ff]rom (${PROPER}|${UNIT})`),
      pattern(String.raw`[\d${TAKEN}] ?(?:degrees )?(?!(?:to|in|into)\b)(${UNIT})`),
      pattern(String.raw`(?<=\S )(${PROPER}) to |^\S+ (${UNIT}) to \S+$`),
    ],
  },
  {
    named: /\b(?:to|target|dest|destination|into)\b(?! \w{3})|^(?:to|target) /,
    found: [
      pattern(String.raw`\b[Hh]ow many (${UNIT})`),
      pattern(String.raw`\b(?:to|into|in) (?!.{0,80}\b(?:to|into) )(${PROPER}|${UNIT})`),
    ],
  },
  {
    named: /\b(?:expression|expr|formula|equation)\b/,
    found: [QUOTED, /([(\d][\d.() ]{0,60}(?:[-+*/^%]{1,2}[\d.() ]+)+)/gu],
    isFreeText: true,
  },
  {
    named: /\b(?:data|series|pairs|points)\b/,
    found: [
      pattern(String.raw`(?<![\p{L}\d])(${LABEL_START}${PAIR}(?:(?:,? and |[,;\n] ?)(?:\p{L}+ ){0,2}?${PAIR})+)`),
      ...NUMBERS.found,
      AFTER_COLON,
    ],
    isFreeText: true,
  },
  NUMBERS,
  { named: /^time$|\b(?:start|end) time\b/, found: [/\b(\d\d?:\d\d(?: ?[ap]m)?|\d\d? ?[ap]m)\b/giu] },
  PLACE,
  NUMERIC,
  {
    named: /\b(?:title|subject|label|caption)\b/,
    found: [/\b(?:titled|called|named) ([^"“'‘`:,.?!]+)/giu, QUOTED],
    isFreeText: true,
  },
  {
    named: /\b(?:q|query|search|keywords?|term|topic|question|prompt)\b/,
    found: [QUOTED, AFTER_COLON],
    guessed: [/\b(?:for|about|on|up|define|of) (.+)/giu, /^(.+)/gu],
    isFreeText: true,
  },
  TEXT,
  {
    named: /\b(?:name|person|who|user|username|customer|author|recipient|company|language)\b/,
    found: [QUOTED, NAME],
    guessed: [pattern(String.raw`\b(?:named|called|for) (${PHRASE})`, 'i')],
  },
];

const ANYTHING: ValueKind = {
  named: /^/,
  found: [],
  isUnknown: true,
  guessed: [
    QUOTED,
    AFTER_COLON,
    ...URL_KIND.found.slice(0, 1),
    ...FILE.found,
    NAME,
    CODE,
    ...NUMERIC.found,
    pattern(String.raw`\b(?:for|of|about|in|on) (?=(${PHRASE}))`, 'i'),
  ],
};

const BY_EXAMPLE: [RegExp, ValueKind][] = [
  [/^https?:/, URL_KIND],
  [/^\S+@\S+$/, EMAIL],
  [/^\d{4}-\d\d-\d\d$/, DATE],
  [/^\S+\.[a-z]\w+$|^[.~]?\/\S+$/, FILE],
];

export function kindOf({ name, type, hint = '', example = '' }: Parameter): ValueKind {
  if (type === 'number' || type === 'integer') return NUMERIC;
  if (type === 'numbers') return NUMBERS;
  if (type === 'object') return { ...TEXT, found: [/(\{[\s\S]*\})/gu] };
  const named = (text: string): ValueKind | undefined => KINDS.find((kind) => kind.named.test(spaced(text)));
  // In a description, "to" and "from" are just grammar.
  const described = named(hint.replace(/\b(?:to|from|into)\b/gi, ''));
  return BY_EXAMPLE.find(([shape]) => shape.test(example || hint))?.[1] ?? named(name) ?? described ?? ANYTHING;
}

export function isNumeric(kind: ValueKind): boolean {
  return kind === NUMERIC;
}
