import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { Failure } from '../../engine/failure.ts';
import type { Path, Value } from '../../engine/value.ts';
import type { Wiring } from './wirings.ts';

const withoutBom = (text: string) => text.replace(/^\uFEFF/, '');

/** Reads a settings file as strictly as its host does, or throws a Failure. */
export function parseSettings(text: string, { file, allowsComments }: Wiring): Value {
  const errors: ParseError[] = [];
  const settings = parse(withoutBom(text), errors, { disallowComments: !allowsComments });
  const [error] = errors;
  if (!error) return settings;
  const line = withoutBom(text).slice(0, error.offset).split('\n').length;
  const problem = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new Failure(`${file}:${line} is not valid JSON: ${problem}`, 'Correct it, then run `hardgate init`.');
}

/** Sets one value in the file's own style. The index -1 appends to a list. */
export function withValue(text: string, path: Path, value: Value): string {
  const body = withoutBom(text);
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return (
    text.slice(0, text.length - body.length) + applyEdits(body, modify(body, [...path], value, { formattingOptions }))
  );
}
