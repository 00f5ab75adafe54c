import { keysOf } from '../logic/path.ts';
import { Unknown, type Value } from '../value.ts';
import { shorten, show } from '../wording.ts';

/** `${path}`. GitHub's `${{ expression }}` is left as it is. */
const PLACEHOLDER = /\$\{([^{}]*)\}/g;

export const placeholdersIn = (template: string): string[][] =>
  [...template.matchAll(PLACEHOLDER)].map(([, path = '']) => keysOf(path.trim()));

/** Inserts values into a rule's message. What is inserted is never read as a template itself. */
export function render(template: string, lookUp: (keys: string[]) => Value | undefined): string {
  return template.replace(PLACEHOLDER, (_, path: string) => {
    const value = lookUp(keysOf(path.trim()));
    if (value === undefined) return '<absent>';
    if (value instanceof Unknown) return '<unknown>';
    return typeof value === 'string' ? shorten(value, 200) : show(value);
  });
}
