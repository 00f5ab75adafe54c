import { baseName } from '../paths.ts';
import { programOf } from '../shell/programs/names.ts';
import { isKnown, rowOf, type Text } from '../shell/text.ts';
import type { Context, Project } from './context.ts';
import { keyOf } from './site.ts';
import { type Refusal, type State, withStatus } from './state.ts';
import { spelling } from './values.ts';

const EITHER = [1, 2];

/** The statuses by which each subcommand says no. */
const SUBCOMMANDS: Readonly<Record<string, readonly number[]>> = {
  check: EITHER,
  run: EITHER,
  test: EITHER,
  diff: EITHER,
  doctor: EITHER,
  wrap: [2],
  hook: [2],
};

/** A quick test of whether text could hold a gate. */
export const mentionsGate = ({ gates }: Project, text: string): boolean =>
  /(?<!\.)hardgate/i.test(text) ||
  gates.some((gate) => gate.split(/\s+/).every((word) => text.includes(baseName(word))));

/** The name under which a word is run. A word such as `$HARDGATE` is taken at its name. */
export function nameOf(word: Text): Text {
  const program = programOf(word);
  if (isKnown(program)) return program;
  const written = spelling(word);
  if (/npm_execpath\W*$/.test(written)) return 'npm';
  return /hardgate(?:_?(?:bin|cmd|cli|path))?\W*$/i.test(written) ? 'hardgate' : program;
}

/** The statuses by which a command refuses, if it is a gate. */
export function refusalsOf({ gates }: Project, [first = '', ...args]: readonly Text[]): readonly number[] | undefined {
  const program = nameOf(first);
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (own.includes('--help') || own.includes('--version')) return undefined;
  if (program === 'hardgate') return args[0] === undefined || isKnown(args[0]) ? rowOf(SUBCOMMANDS, args[0]) : EITHER;
  const names = args.map(programOf);
  const isListed = gates.some((gate) => {
    const [name, ...rest] = gate.trim().split(/\s+/).map(programOf);
    return name === program && rest.every((word) => names.includes(word));
  });
  return isListed ? EITHER : undefined;
}

/** The first refusal is the one that is followed: each later gate has its turn in the run where the earlier passed. */
export function refuse(state: State, code: number, { notes, site }: Context, more: Partial<Refusal> = {}): State {
  if (state.shipped) notes.early.set(keyOf(state.shipped), state.shipped);
  notes.gates.set(keyOf(site), site);
  return { ...withStatus(state, code), refusal: state.refusal ?? { code, origin: site, site, ...more } };
}

/** A gate's pass, and each of its refusals. */
export function runGate(words: readonly Text[], codes: readonly number[], state: State, context: Context): State[] {
  const asked = words.every(isKnown) ? words.join(' ') : undefined;
  const refusal = asked !== undefined && state.refusal?.retry === asked ? undefined : state.refusal;
  return [
    { ...withStatus(state, 0), refusal, passed: true },
    ...codes.map((code) => refuse(state, code, context, { retry: context.tested ? asked : undefined })),
  ];
}
