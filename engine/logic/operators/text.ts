import { compileGlob } from '../../compile-glob.ts';
import { attempt, Failure } from '../../failure.ts';
import { matchesGlob } from '../../glob.ts';
import { Unknown, type Value } from '../../value.ts';
import type { Operator } from '../context.ts';
import { regexOf } from '../regex.ts';
import { eager, isText, needs } from './eager.ts';

const onTexts = (compute: (text: string, other: string, more?: string) => Value): Operator =>
  eager((values, name) =>
    values.every(isText) ? compute(values[0] ?? '', values[1] ?? '', values[2]) : needs(name, 'text', values),
  );

/** An operator that tests text against a pattern. The last pattern is kept, since it is nearly always a literal. */
function patterned(compile: (pattern: string, flags?: string) => (text: string) => boolean): Operator {
  return (call) => {
    let last: { pattern: string; flags?: string; test: ((text: string) => boolean) | Failure } | undefined;
    return onTexts((text, pattern, flags) => {
      if (last?.pattern !== pattern || last.flags !== flags) {
        last = { pattern, flags, test: attempt(() => compile(pattern, flags)) };
      }
      return last.test instanceof Failure ? new Unknown(last.test.message) : last.test(text);
    })(call);
  };
}

export const text: Record<string, Operator> = {
  matches: patterned((pattern, flags) => {
    const regex = regexOf(pattern, flags);
    return (text) => regex.test(text);
  }),
  glob: patterned((pattern) => {
    const glob = compileGlob([pattern]);
    return (text) => matchesGlob(glob, text);
  }),
  startsWith: onTexts((text, start) => text.startsWith(start)),
  endsWith: onTexts((text, end) => text.endsWith(end)),
  lower: onTexts((text) => text.toLowerCase()),
  split: onTexts((text, separator) => text.split(separator)),
};
