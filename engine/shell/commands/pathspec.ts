import { join, parentOf } from '../../paths.ts';
import { pathIn } from '../state/record.ts';
import { repositoryAt } from '../state/repository.ts';
import { type Context, cwdOf } from '../state/shell.ts';
import { isKnown, type Text } from '../text.ts';
import { matcher } from '../words/pattern.ts';

/** The paths that git finds for a word. It expands wildcards itself, and its `*` matches `/` too. */
export function expandPathspec(word: Text, context: Context): Text[] {
  if (!isKnown(word) || word.startsWith('-')) return [word];
  const { disk, world } = context.shell;
  const top = word.startsWith(':/') ? repositoryAt(cwdOf(context.shell), world.files)?.top : undefined;
  const path = pathIn(context, top === undefined ? word : join(top, word.slice(2)));
  if (!isKnown(path) || !/[*?]/.test(word)) return [top === undefined ? word : path];
  const fits = matcher(path);
  const below = (folder: string): string[] =>
    disk.list(folder).flatMap(({ name, kind }) => {
      const child = join(folder, name);
      if (name === '.git' || name === 'node_modules') return [];
      return kind === 'folder' ? below(child) : fits(child) ? [child] : [];
    });
  return below(parentOf(path.replace(/[*?].*/s, '')));
}
