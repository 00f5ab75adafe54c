import type { Redirection } from 'unbash';
import { isKnown, type Text } from '../../shell/text.ts';
import type { State } from '../state.ts';
import { spelling, unknown } from '../values.ts';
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

/** Runs a command whose output may be sent elsewhere. What goes to `$GITHUB_OUTPUT` or `$GITHUB_ENV` is kept. */
export function redirected(redirects: readonly Redirection[], scope: Scope, run: (state: State) => State[]): State[] {
  const { state } = scope;
  const target = outputTarget(redirects, scope);
  if (target === undefined) return run(state);
  const channel = /GITHUB_(OUTPUT|ENV)\b/.exec(spelling(target))?.[1];
  return run({ ...state, printed: channel && '' }).map((after) => {
    const lines = channel && after.printed ? spelling(after.printed).matchAll(/^([\w-]+)=(.*)$/gm) : [];
    const entries = [...lines].map(([, name, value = '']): [string, Text[]] => [
      `${channel}.${name}`,
      [isKnown(after.printed) ? value : unknown(value)],
    ]);
    const published = entries.length > 0 ? new Map([...after.published, ...entries]) : after.published;
    return { ...after, printed: state.printed, published };
  });
}
