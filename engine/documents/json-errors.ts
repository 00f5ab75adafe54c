import { printParseErrorCode, visit } from 'jsonc-parser';
import { Malformed, type Span } from './document.ts';
import { pointAt, syntaxError } from './faults.ts';
import { MAX_DEPTH, tooDeep } from './limits.ts';

const COMPLAINTS: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: 'unexpected text',
  InvalidNumberFormat: 'a malformed number',
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'expected a closing }',
  CloseBracketExpected: 'expected a closing ]',
  EndOfFileExpected: 'trailing text after the document',
  InvalidCommentToken: 'a comment',
  UnexpectedEndOfComment: 'an unclosed comment',
  UnexpectedEndOfString: 'an unclosed string',
  UnexpectedEndOfNumber: 'an unfinished number',
  InvalidUnicode: 'a malformed \\u escape',
  InvalidEscapeCharacter: 'an unknown escape',
  InvalidCharacter: 'a control character in a string',
  '<unknown ParseErrorCode>': 'a syntax error',
};

const ALLOW_JSONC = 'Remove it, or give the rule `format: jsonc` if the program that reads this file allows it.';

/** Throws the reason why JSON.parse refused `part` of the text. Its own message quotes the text and has no place. */
export function refuseJson(text: string, part: Span): never {
  const source = text.slice(part.start, part.end);
  let depth = 0;
  let comma: number | undefined;
  const enter = (offset: number) => {
    if (++depth > MAX_DEPTH) throw tooDeep(pointAt(part.start + offset));
  };
  const leave = () => void depth--;
  const refuse = (offset: number, complaint: string, fix?: string): never => {
    throw syntaxError(text, part.start + offset, `invalid JSON: ${complaint}`, fix);
  };
  visit(
    source,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onSeparator(separator, offset) {
        comma = separator === ',' ? offset : undefined;
      },
      onError(code, offset) {
        const name = printParseErrorCode(code);
        if (comma !== undefined && /^,\s*[\]}]$/.test(source.slice(comma, offset + 1))) {
          refuse(comma, 'a trailing comma', ALLOW_JSONC);
        }
        if (name === 'InvalidCommentToken') refuse(offset, COMPLAINTS[name], ALLOW_JSONC);
        if (/^-?(?:NaN|Infinity)/.test(source.slice(offset))) refuse(offset, 'NaN and Infinity are not JSON numbers');
        const trailing = depth === 0 && offset < source.length && source.slice(0, offset).trim() !== '';
        refuse(offset, COMPLAINTS[trailing ? 'EndOfFileExpected' : name]);
      },
    },
    { disallowComments: true },
  );
  throw new Malformed('invalid JSON', pointAt(part.start));
}
