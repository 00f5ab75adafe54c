// GitHub's `${{ }}` expressions, as far as they depend on how steps and jobs ended.
import { isKnown } from '../../shell/text.ts';
import { all, any, compare, isComparison, not, type Truth } from '../values.ts';

/** Undefined when it is not known. */
type Result = string | boolean | readonly (string | undefined)[] | undefined;

export interface Standing {
  readonly success: Truth;
  readonly failure: Truth;
  /** A name such as `steps.gate.outcome`. One with a `*` gives a list. */
  lookUp(name: string): Result;
}

const TOKEN = /'(?:[^']|'')*'|[\w.*-]+|[=!<>]=|&&|\|\||\S/g;

const truthOf = (result: Result): Truth => (result === undefined ? undefined : Boolean(result));

function relate(left: Result, operator: string, right: Result): Truth {
  if (left === undefined || right === undefined) return undefined;
  // Text is never equal to a boolean, so `outputs.ok == true` is always false.
  const equal = typeof left === typeof right && String(left).toLowerCase() === String(right).toLowerCase();
  if (operator === '==' || operator === '!=') return equal === (operator === '==');
  return compare(String(left), operator, String(right));
}

function call(name: string, [first, second]: readonly Result[], standing: Standing): Result {
  if (name === 'always' || name === 'cancelled') return name === 'always';
  if (name === 'success' || name === 'failure') return standing[name];
  if (name === 'contains' && Array.isArray(first)) return any(first.map((item) => relate(item, '==', second)));
  return name === 'tojson' && Array.isArray(first) ? first.join() : undefined;
}

export function evaluate(expression: string, standing: Standing): Result {
  const tokens = (expression.match(TOKEN) ?? []).reverse();
  const take = (token: string) => tokens.at(-1) === token && tokens.pop() !== undefined;
  const chain = (operator: string, part: () => Result, combine: typeof all): Result => {
    const parts = [part()];
    while (take(operator)) parts.push(part());
    return parts.length === 1 ? parts[0] : combine(parts.map(truthOf));
  };
  const either = (): Result => chain('||', () => chain('&&', comparison, all), any);
  const listed = () => {
    const items: Result[] = [];
    while (tokens.length > 0 && !take(')')) if (!take(',')) items.push(either());
    return items;
  };
  function comparison(): Result {
    const left = operand();
    return isComparison(tokens.at(-1) ?? '') ? relate(left, tokens.pop() ?? '', operand()) : left;
  }
  function operand(): Result {
    const token = tokens.pop() ?? '';
    if (token === '!') return not(truthOf(operand()));
    if (token === '(') return listed()[0];
    if (token.startsWith("'")) return token.slice(1, -1);
    if (token === 'true' || token === 'false') return token === 'true';
    if (take('(')) return call(token.toLowerCase(), listed(), standing);
    return /^\d+$/.test(token) ? token : standing.lookUp(token);
  }
  const result = either();
  return tokens.length === 0 ? result : undefined;
}

export const truthOfSetting = (written: unknown, standing: Standing): Truth =>
  truthOf(evaluate(String(written).replace(/\$\{\{|\}\}/g, ''), standing));

/** Whether a step or job with this `if` runs. Unless it asks for a status itself, it also needs `success()`. */
export function runsIf(written: unknown, standing: Standing): Truth {
  if (written === undefined) return standing.success;
  const truth = truthOfSetting(written, standing);
  return /\b(?:always|cancelled|success|failure)\s*\(/i.test(String(written)) ? truth : all([standing.success, truth]);
}

/** Text with its expressions filled in. One that is not known becomes a shell variable that is not set. */
export const interpolate = (text: string, standing: Standing): string =>
  text.replace(/\$\{\{(.*?)\}\}/gs, (_, expression: string) => {
    const result = evaluate(expression, standing);
    return isKnown(result) || typeof result === 'boolean'
      ? String(result)
      : `\${${expression.trim().replace(/\W+/g, '_')}}`;
  });
