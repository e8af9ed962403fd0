// The types of unquoted values in YAML 1.1, as PyYAML reads them. The yaml package's own 1.1 schema differs on
// y, n, 1e3 and 089, among others.
import type { YamlScalar } from './node';

type Typed = Pick<YamlScalar, 'type' | 'value'>;

const NULL = /^(?:~|null|Null|NULL|)$/;
const TRUE = /^(?:yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/;
const FRACTION = /^(?:(?:[-+]?\d[\d_]*\.|\.\d)[\d_]*(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*)$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const DATE_AND_TIME =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|[-+]\d\d?(?::\d\d)?))?$/;

/** Undefined for what looks like a date or a number but cannot be one, such as 2026-02-30. */
export function resolvePlain(text: string): Typed | undefined {
  if (text.length > 5 && !/^[-+.\d]/.test(text)) return { type: 'text', value: text };
  if (NULL.test(text)) return { type: 'null', value: null };
  if (TRUE.test(text) || FALSE.test(text)) return { type: 'boolean', value: TRUE.test(text) };
  if (NOT_FINITE.test(text)) return { type: 'number', value: text };
  if (INTEGER.test(text)) return readNumber(text, true);
  if (FRACTION.test(text)) return readNumber(text, false);
  const date = DATE.exec(text) ?? DATE_AND_TIME.exec(text);
  return date ? readDate(date) : { type: 'text', value: text };
}

function readNumber(text: string, whole: boolean): Typed | undefined {
  const digits = text.replace(/^[-+]|_/g, '');
  const size =
    whole && /^0\d/.test(digits)
      ? Number.parseInt(digits, 8)
      : digits.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
  if (Number.isNaN(size)) return undefined;
  const isExact = whole ? Number.isSafeInteger(size) : Number.isFinite(size);
  return { type: 'number', value: isExact ? (text.startsWith('-') ? 0 - size : size) : text };
}

function readDate(parts: RegExpExecArray): Typed | undefined {
  const two = (index: number): string => (parts[index] ?? '').padStart(2, '0');
  const day = `${parts[1]}-${two(2)}-${two(3)}`;
  const moment = `${day}T${two(4)}:${two(5)}:${two(6)}`;
  const [, sign, hours = '', minutes = '00'] = /([-+])(\d+):?(\d+)?/.exec(parts[8] ?? '') ?? [];
  const exists = new Date(`${moment}Z`).toJSON()?.startsWith(moment) && parts[1] !== '0000' && Number(hours) < 24;
  if (!exists) return undefined;
  if (parts[4] === undefined) return { type: 'date', value: day };
  const micros = (parts[7] ?? '').slice(0, 6).padEnd(6, '0');
  const zone = Number(hours + minutes) > 0 ? `${sign}${hours.padStart(2, '0')}:${minutes}` : parts[8] ? 'Z' : '';
  return { type: 'date', value: moment + (Number(micros) > 0 ? `.${micros}` : '') + zone };
}
