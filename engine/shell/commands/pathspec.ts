import { join } from '../../paths.ts';
import { pathIn } from '../state/record.ts';
import { repositoryAt } from '../state/repository.ts';
import { type Context, cwdOf } from '../state/shell.ts';
import { isKnown, type Text } from '../text.ts';
import { escapePattern, matcher } from '../words/pattern.ts';

interface Pathspec {
  readonly paths: readonly Text[];
  /** With a wildcard, the folder that was searched. Git may know of files there that are not on the disk. */
  readonly searched?: string;
}

const FROM_TOP = /^:(?:\/|\(top\))/;

/** The paths that git finds for a word. It expands wildcards itself, and its `*` matches `/` too. */
export function expandPathspec(word: Text, context: Context): Pathspec {
  if (!isKnown(word) || word.startsWith('-')) return { paths: [word] };
  const { disk, world } = context.shell;
  const top = FROM_TOP.test(word) ? repositoryAt(cwdOf(context.shell), world.files)?.top : undefined;
  const spec = top === undefined ? word : word.replace(FROM_TOP, '');
  const placed = (path: string) => (top === undefined ? path : join(top, path));
  if (!/[*?]/.test(spec)) return { paths: [placed(spec)] };

  const start = spec.lastIndexOf('/', spec.search(/[*?[]/)) + 1;
  const searched = pathIn(context, placed(spec.slice(0, start)) || '.');
  if (!isKnown(searched)) return { paths: [word] };
  const fits = matcher(join(escapePattern(searched), spec.slice(start)));
  const below = (folder: string): string[] =>
    disk.list(folder).flatMap(({ name, kind }) => {
      const child = join(folder, name);
      if (name === '.git' || name === 'node_modules') return [];
      return kind === 'folder' ? below(child) : fits(child) ? [child] : [];
    });
  return { paths: below(searched), searched };
}
