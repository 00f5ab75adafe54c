import { kindOf, Unknown, type Value } from '../value.ts';
import { hugeInteger, notFinite, numberOf } from './faults.ts';

const WORD = /^(?:~|null|Null|NULL|true|True|TRUE|false|False|FALSE)$/;
const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;
const PREFIXED = /^0(?:x[\da-fA-F]+|o[0-7]+)$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

/** Spellings that YAML 1.1 readers (Kubernetes, PyYAML, Ruby) and YAML 1.2 readers take differently. */
const DISPUTED: readonly (readonly [RegExp, string])[] = [
  [/^[-+]?0\d+$/, 'a number with a leading zero, which is octal to some readers and decimal to others'],
  [/^[-+]?[1-9][\d_]*(?::[0-5]?\d){1,8}(?:\.[\d_]*)?$/, 'a base-60 number to some readers and text to others'],
  [/^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|(?=.*_)\d[\d_]*(?:\.[\d_]*)?)$/, 'a number to some readers and text to others'],
];

/** What an unquoted scalar means. `yes`, `on` and dates are text. */
export function plainValue(source: string): Value {
  const first = source[0];
  if (first === undefined) return null;
  if (first <= '9') return numberOrText(source);
  if (source.length > 5 || !WORD.test(source)) return source;
  return first === 't' || first === 'T' ? true : first === 'f' || first === 'F' ? false : null;
}

function numberOrText(source: string): Value {
  if (source.length < 16 && /^[1-9]\d*$/.test(source)) return Number(source);
  if (PREFIXED.test(source)) return Number.isSafeInteger(Number(source)) ? Number(source) : hugeInteger();
  for (const [spelling, cause] of DISPUTED) if (spelling.test(source)) return new Unknown(`${cause}; quote it`);
  if (DECIMAL.test(source)) return numberOf(source);
  return NOT_FINITE.test(source) ? notFinite() : source;
}

const TAG_KINDS: Readonly<Record<string, string>> = {
  '!!int': 'number',
  '!!float': 'number',
  '!!bool': 'boolean',
  '!!null': 'null',
  '!!seq': 'list',
  '!!map': 'mapping',
};

/** A standard tag is honoured. Any other means what the file's own reader makes of it. */
export function taggedValue(tag: string, content: Value): Value {
  if (typeof content === 'string' && (tag === '!!str' || tag === '!!timestamp')) return content;
  const value = typeof content === 'string' ? plainValue(content) : content;
  if (TAG_KINDS[tag] === kindOf(value)) return value;
  return new Unknown(`tagged ${tag.slice(0, 40)}, so only the program that reads the file knows its value`);
}
