import { regexOf } from '../logic/regex.ts';
import { namesOf, type Signal } from '../rules/definition.ts';

/** Errors are told at the start or the end of an output, and its middle can be huge. */
const READ_AT_EACH_END = 20_000;

/** The first signal that a failed command's output shows. A project's own come before its packs'. */
export function signalIn(signals: readonly Signal[], output: string): Signal | undefined {
  const ends =
    output.length > 2 * READ_AT_EACH_END
      ? `${output.slice(0, READ_AT_EACH_END)}\n${output.slice(-READ_AT_EACH_END)}`
      : output;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
  const text = ends.replace(/\u001b\[[\d;]*m/g, '');
  return signals.find(({ matches }) => namesOf(matches).some((pattern) => regexOf(pattern, 'm').test(text)));
}
