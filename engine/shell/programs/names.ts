import { baseName } from '../../paths.ts';
import { isKnown, rowOf, suffixOf, type Text } from '../text.ts';

/** Other names for one program. Homebrew puts a `g` before the GNU tools. */
const SAME: Readonly<Record<string, string>> = {
  egrep: 'grep',
  fgrep: 'grep',
  gawk: 'awk',
  mawk: 'awk',
  gsed: 'sed',
  gfind: 'find',
  gmake: 'make',
  grm: 'rm',
  gtar: 'tar',
  gtimeout: 'timeout',
  nodejs: 'node',
  mke2fs: 'mkfs',
};

/** The program that a command's first word names. `"$BIN/git"` is git, wherever it is. */
export function programOf(word: Text): Text {
  if (!isKnown(word) && !/\/[^/]+$/.test(suffixOf(word))) return word;
  const name = baseName(suffixOf(word));
  if (name.toLowerCase().endsWith('.exe')) return name.slice(0, -'.exe'.length);
  return name === 'hardgate.cjs' ? 'hardgate' : name;
}

/** The name under which the tables know a program: `python3.12` is `python`, and `mkfs.ext4` is `mkfs`. */
export const familyOf = (program: string): string =>
  rowOf(SAME, program) ?? /^(?:python|pip)(?=[\d.]+$)|^mkfs(?=\.)/.exec(program)?.[0] ?? program;
