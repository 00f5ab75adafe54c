import { Failure, messageOf } from '../failure.ts';

/** A rule's regular expression. It works on whole characters wherever the pattern is valid that way. */
export function regexOf(source: string, flags = ''): RegExp {
  try {
    return new RegExp(source, `${flags}u`);
  } catch (error) {
    // Unicode mode rejects harmless escapes such as `\-`. Without it, though, `\p{L}` would mean the text `p{L}`.
    if (/\\[pPu]\{/.test(source)) throw new Failure(messageOf(error));
  }
  // These mean something in other dialects, and JavaScript would take them for plain characters.
  const foreign = /(?<!\\)(?:\\\\)*(\\[AZzhQ]|\[:[a-z]+:\])/.exec(source);
  if (foreign) throw new Failure(`Invalid regular expression: JavaScript has no ${foreign[1]}`);
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw new Failure(messageOf(error));
  }
}
