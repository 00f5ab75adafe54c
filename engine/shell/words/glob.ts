import { isAbsolute, resolve } from '../../paths.ts';
import { cwdOf, type Shell } from '../state/shell.ts';
import { Gapped, isKnown, type Text } from '../text.ts';
import { literalPieces, matcher, unescapePattern } from './pattern.ts';

/** The names that a pattern finds, as the shell would write them. One that finds nothing stays as it is. */
export function glob(pattern: string, shell: Shell): Text[] {
  const pieces = literalPieces(pattern);
  if (pieces.length === 1) return pieces;
  const cwd = isAbsolute(pattern) ? '/' : cwdOf(shell);
  if (!isKnown(cwd)) return [new Gapped(cwd.cause, pieces)];

  const steps = pattern.split('/');
  let found = [''];
  for (const [index, step] of steps.entries()) {
    const slash = index < steps.length - 1 ? '/' : '';
    if (literalPieces(step).length === 1) {
      found = found.map((start) => start + unescapePattern(step) + slash);
      continue;
    }
    const fits = matcher(step);
    const below = (start: string) =>
      shell.disk.list(resolve(cwd, start)).filter(({ name }) => name[0] !== '.' || /^\\?\./.test(step));
    // zsh, and bash with globstar, take `**/` for any number of folders.
    const folders = (start: string): string[] => [
      start,
      ...below(start).flatMap(({ name, kind }) =>
        kind === 'folder' && name !== 'node_modules' ? folders(`${start}${name}/`) : [],
      ),
    ];
    found = found.flatMap((start) =>
      step === '**' && slash
        ? folders(start)
        : below(start).flatMap(({ name, kind }) =>
            fits(name) && !(slash && kind === 'file') ? [start + name + slash] : [],
          ),
    );
  }
  const endsWild = literalPieces(steps.at(-1) ?? '').length > 1;
  const present = found.filter((name) => endsWild || shell.disk.kind(resolve(cwd, name)));
  return present.length > 0 ? present : [unescapePattern(pattern)];
}
