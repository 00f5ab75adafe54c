import type { Command, Effect } from '../../engine/effects.ts';
import { hashOf } from '../../engine/hash.ts';
import type { Signal } from '../../engine/rules/definition.ts';
import { recentEntries } from '../state/journal.ts';

/** Some forty calls. An older failure is not what the agent is stuck on. */
const RECENT_BYTES = 8192;

export const commandsIn = (effects: readonly Effect[]): Command[] =>
  effects.filter((effect) => effect.kind === 'command');

/** A slip such as backticks in a commit message runs any word. No program has a name as long or as random as a token. */
const mayBeSecret = (word: string): boolean =>
  word.length > 32 || /[:@=\s]/.test(word) || (word.length >= 16 && /[A-Z]/.test(word) && /\d/.test(word));

/**
 * The commands whose program may be recorded. What follows a wrapper's long option, as in `npx --otp 1234 x`, may be
 * that option's value, and so a secret. So may what follows a stray space, as in `PASSWORD= hunter2 x`.
 */
export function nameable(effects: readonly Effect[]): (Command & { readonly program: string })[] {
  const commands = commandsIn(effects);
  return commands.filter((command, at): command is Command & { program: string } => {
    const { program, args, text } = command;
    const wrapper = commands[at - 1];
    const before = wrapper?.text === text ? wrapper.args.at(-args.length - 2) : undefined;
    if (typeof program !== 'string' || mayBeSecret(program) || text.includes(`= ${program}`)) return false;
    return !/^--[^=]+$/.test(String(before));
  });
}

/** Tells `npm run build` from `npm test` without keeping their arguments. The `cd` and `tail` around one do not count. */
export function commandNames(effects: readonly Effect[]): string[] {
  const all = nameable(effects);
  const working = all.filter(({ readOnly }) => !readOnly);
  return (working.length > 0 ? working : all).slice(0, 20).map(({ program, args }) => {
    const words = args.filter((word) => typeof word === 'string' && !word.startsWith('-')).slice(0, 2);
    // Sixteen bits tell commands apart, and are too few to confirm a guess at a secret.
    return `${program} ${(hashOf(words.join(' ')) & 0xffff).toString(36)}`;
  });
}

/** The signals with which one of the commands has just failed twice. `id` names a call that does not count yet. */
export function stuckOn(session: string, names: readonly string[], signals: readonly Signal[], id?: string): Signal[] {
  if (names.length === 0 || signals.length === 0) return [];
  const entries = recentEntries(session, RECENT_BYTES, 'signal').filter(
    (entry) => entry.succeeded !== undefined && (id === undefined || entry.id !== id),
  );
  const repeated = names.flatMap((name) => {
    const [last, before] = entries.filter(({ commands }) => commands?.includes(name));
    return last?.signal !== undefined && last.signal === before?.signal ? [last.signal] : [];
  });
  return [...new Set(repeated)].flatMap((name) => signals.find(({ signal }) => signal === name) ?? []);
}
