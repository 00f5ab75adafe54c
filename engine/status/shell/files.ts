// Running a script file of the project.
import { baseName } from '../../paths.ts';
import { isKnown, suffixOf, type Text } from '../../shell/text.ts';
import type { Context } from '../context.ts';
import { refuse } from '../gates.ts';
import { findFile, leadsToGate, readScript } from '../scripts.ts';
import type { Source } from '../site.ts';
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
    const origin = code === '2' ? context.site : { source: script, start: index, end: index + written.length };
    return [refuse(state, Number(code), context, origin)];
  });
}

/** `given` is the shell that is told to run the file, or `other` for another interpreter. Undefined if it is not followed. */
export function runFile(
  words: readonly Text[],
  state: State,
  context: Context,
  given?: Launch | 'other',
): State[] | undefined {
  const [word = '', ...args] = words;
  const isPath = given === 'other' ? /[./]/.test(suffixOf(word)) : given !== undefined || suffixOf(word).includes('/');
  const script = isPath ? readScript(word, state, context) : undefined;
  const launch = given === 'other' ? undefined : (given ?? (script && launchOfFile(script)));
  const follow = (from: State, inner: Context) =>
    script && launch ? callProcess(script, { ...launch, args }, from, inner) : undefined;

  if (!context.audit.hook) {
    const call = [script?.file, ...args.filter(isKnown)].join(' ');
    const leads = script && leadsToGate(call, context, (inner) => follow(startState(), inner));
    return leads ? follow(state, context) : undefined;
  }
  if (isPath) {
    const path = findFile(word, state, context);
    context.notes.started.push({ word, site: context.site, path, afterCd: state.variables.has('PWD') });
  }
  // A hook's verdict may come from anything that is named like a checker.
  const presumed = CHECKER.test(baseName(spelling(word))) ? [refuse(state, 2, context)] : [];
  if (!script && presumed.length === 0) return undefined;
  return [...(follow(state, context) ?? [withStatus(state, 0), ...foreignExits(script, state, context)]), ...presumed];
}
