// Where a command's input comes from, and where its output goes.
import type { Redirection } from 'unbash';
import { isKnown, joinText, type Text } from '../../shell/text.ts';
import type { State, Variables } from '../state.ts';
import { type Items, numberIn, spelling, unknown } from '../values.ts';
import { type Scope, textOf, textOfParts } from './words.ts';

export function stdinOf(redirects: readonly Redirection[], scope: Scope): Text | undefined {
  const given = redirects.findLast(({ type }) => type !== 'Redirect');
  if (given?.type === 'HereDoc') return given.body.parts ? textOfParts(given.body.parts, scope) : given.body.text;
  return given?.target && textOf(given.target, scope);
}

function outputTarget(redirects: readonly Redirection[], scope: Scope): Text | undefined {
  const given = redirects.findLast(
    ({ operator, descriptor }) =>
      /^&?>/.test(operator) && (!descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1)),
  );
  return given?.type === 'Redirect' && given.target ? textOf(given.target, scope) : undefined;
}

export const print = (state: State, text: Text): State =>
  isKnown(state.printed) ? { ...state, printed: joinText([state.printed, text]) } : state;

const fileKey = (path: Text) => `FILE.${spelling(path)}`;

/** The status that was saved in a file, if one was. */
export const savedIn = (state: State, path: Text = ''): Text | undefined => state.written.get(fileKey(path))?.[0];

/** Keeps a number that goes to any file, and each `name=value` that goes to `$GITHUB_OUTPUT` or `$GITHUB_ENV`. */
function afterWriting(written: Variables, target: Text, text: Text): Variables {
  const channel = /GITHUB_(OUTPUT|ENV)\b/.exec(spelling(target))?.[1];
  if (!channel && numberIn(text) === undefined && !written.has(fileKey(target))) return written;
  if (!channel) return new Map(written).set(fileKey(target), [text]);
  const entries = [...spelling(text).matchAll(/^([\w-]+)=(.*)$/gm)].map(([, name, value = '']): [string, Items] => [
    `${channel}.${name}`,
    [isKnown(text) ? value : unknown(value)],
  ]);
  return new Map([...written, ...entries]);
}

/** Runs a command whose output may be sent elsewhere. */
export function redirected(redirects: readonly Redirection[], scope: Scope, run: (state: State) => State[]): State[] {
  const { state } = scope;
  const target = outputTarget(redirects, scope);
  if (target === undefined) return run(state);
  return run({ ...state, printed: '' }).map((after) => ({
    ...after,
    printed: state.printed,
    written: afterWriting(after.written, target, after.printed ?? ''),
  }));
}
