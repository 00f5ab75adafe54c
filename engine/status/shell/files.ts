// Running a script file of the project.
import { baseName } from '../../paths.ts';
import { isKnown, suffixOf, type Text } from '../../shell/text.ts';
import type { Context } from '../context.ts';
import { refuse } from '../gates.ts';
import { findFile, leadsToGate, readScript } from '../scripts.ts';
import { type Source, textAt } from '../site.ts';
import { type State, startState, withStatus } from '../state.ts';
import { spelling } from '../values.ts';
import { callProcess, type Launch, launchOf, shebangOf } from './shells.ts';

/** How a script starts when it is run by name. Undefined if it is not in a shell's language. */
export function launchOfFile({ file, text }: Source): Launch | undefined {
  const shebang = shebangOf(text);
  if (shebang) return launchOf(shebang);
  return /\.(?:ba|z|k)?sh$/i.test(file) ? { dialect: 'bash' } : undefined;
}

const CHECKER = /check|gate|guard|valid|verif|lint|polic|block|protect|enforce|deny/i;
const FOREIGN_EXIT = /(?:\bexit\s*\(?|SystemExit\(|exitCode\s*=)\s*([1-9]\d*)\b/g;

/** In a hook, each literal exit of a script in another language is taken as one that it can reach. */
function foreignExits(script: Source | undefined, state: State, context: Context): State[] {
  if (!script) return [];
  return [...script.text.matchAll(FOREIGN_EXIT)].flatMap(({ 0: written, 1: code, index }) => {
    const before = script.text.slice(script.text.lastIndexOf('\n', index) + 1, index);
    if (/^\s*(?:#|\/\/|\*)/.test(before)) return [];
    return [
      refuse(state, Number(code), context, { origin: { source: script, start: index, end: index + written.length } }),
    ];
  });
}

/** `npx @scope/name` and `python -m a.b` name no file. */
const isPath = (word: Text, interpreted: boolean): boolean =>
  !/^@|:\/\//.test(spelling(word)) &&
  (suffixOf(word).includes('/') || (interpreted && /\.(?:\w*sh|py|[cm]?[jt]s|rb|pl|php)$/.test(suffixOf(word))));

/** Notes a file that a hook's command names outright. */
export function noteStart(word: Text, state: State, context: Context, interpreted = false): void {
  const { audit, notes, site } = context;
  if (audit.hook && isPath(word, interpreted) && textAt(site).includes(baseName(suffixOf(word))))
    notes.started.push({ word, site, path: findFile(word, state, context), afterCd: state.variables.has('PWD') });
}

/** `given` is the shell that is told to run the file, or `other` for another interpreter. */
export function runFile(
  words: readonly Text[],
  state: State,
  context: Context,
  given?: Launch | 'other',
): State[] | undefined {
  const [word = '', ...args] = words;
  const script = given || isPath(word, false) ? readScript(word, state, context) : undefined;
  const launch = given === 'other' ? undefined : (given ?? (script && launchOfFile(script)));
  const follow = (from: State, inner: Context) =>
    script && launch ? callProcess(script, { ...launch, args }, from, inner) : undefined;

  if (!context.audit.hook) {
    const call = [script?.file, ...args.filter(isKnown)].join(' ');
    const leads = script && leadsToGate(call, context, (inner) => follow(startState(), inner));
    return leads ? follow(state, context) : undefined;
  }
  noteStart(word, state, context, given !== undefined);
  // A hook's verdict may come from anything that is named like a checker, unless it is only asked a question.
  const isChecker = CHECKER.test(baseName(spelling(word))) && !(script && context.tested);
  if (!script && !isChecker) return undefined;
  const ends = follow(state, context) ?? [withStatus(state, 0), ...foreignExits(script, state, context)];
  return isChecker ? [...ends, refuse(state, 2, context)] : ends;
}
