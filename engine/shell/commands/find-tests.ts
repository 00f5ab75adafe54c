import { baseName } from '../../paths.ts';
import type { Disk } from '../state/disk.ts';
import { isKnown, listed, piecesOf, rowOf, type Text } from '../text.ts';
import { matcher } from '../words/pattern.ts';

export interface Found {
  /** As `find` prints it. */
  readonly shown: string;
  readonly path: string;
  readonly kind: string;
  pruned: boolean;
}

/** Undefined where it cannot be told before the line runs, as for `-mtime`. */
type Test = (found: Found) => boolean | undefined;

const PATTERNS = '-name -iname -path -ipath -wholename';
const TYPES = { file: 'f', folder: 'd', link: 'l' };
const UNITS = { c: 1, w: 2, b: 512, k: 1024, M: 1048576, G: 1073741824 };

const untold: Test = () => undefined;

/** `find` rounds a size up to whole units before it compares. */
function sizeTest(value: string, disk: Disk): Test {
  const [, sign, count, unit] = /^([+-]?)(\d+)([cwbkMG]?)$/.exec(value) ?? [];
  return ({ path, kind }) => {
    const bytes = kind === 'file' ? disk.size(path) : undefined;
    if (bytes === undefined || count === undefined) return undefined;
    const excess = Math.ceil(bytes / (rowOf(UNITS, unit) ?? UNITS.b)) - Number(count);
    return Math.sign(excess) === Number(sign && `${sign}1`);
  };
}

/** Only the usual form is told, which picks files by their endings: `.*\.\(o\|so\)`. */
function regexTest(value: string, extended: boolean, fold: (text: string) => string): Test {
  const regex = extended
    ? value
    : value.replace(/\\?[(|)]/g, (mark) => (mark.length > 1 ? mark.slice(1) : `\\${mark}`));
  const [, stem, choices = ''] = /^\^?\.\*((?:[\w/~-]|\\\.)*)(?:\(([\w|]+)\))?\$?$/.exec(regex) ?? [];
  if (stem === undefined) return untold;
  const endings = choices.split('|').map((choice) => fold(stem.replaceAll('\\', '') + choice));
  return ({ shown }) => endings.some((ending) => fold(shown).endsWith(ending));
}

/** One test of a `find` expression. `extended` says which syntax `-regex` has. */
export function testOf(name: Text, value: Text | undefined, extended: boolean, disk: Disk): Test {
  if (name === '-prune') return (found) => (found.pruned = true);
  if (name === '-empty') {
    const isEmptyFile = sizeTest('0c', disk);
    return (found) => (found.kind === 'folder' ? disk.list(found.path).length === 0 : isEmptyFile(found));
  }
  if (listed('-maxdepth -mindepth -depth -xdev -mount -follow -true -regextype', name)) return () => true;
  if (!isKnown(name) || value === undefined) return untold;
  if (!isKnown(value)) {
    // The known pieces of a pattern such as `"$name.log"` still rule out most files.
    const widest = listed(PATTERNS, name) ? testOf(name, piecesOf(value).join('*'), extended, disk) : untold;
    return (found) => widest(found) && undefined;
  }
  if (name === '-size') return sizeTest(value, disk);
  if (listed('-type -xtype', name)) {
    return ({ kind }) => (kind === 'link' && name === '-xtype' ? undefined : value.includes(rowOf(TYPES, kind) ?? '?'));
  }
  const fold = (text: string) => (name.startsWith('-i') ? text.toLowerCase() : text);
  if (listed('-regex -iregex', name)) return regexTest(value, extended, fold);
  if (!listed(PATTERNS, name)) return untold;
  const fits = matcher(fold(value));
  return ({ shown }) => fits(fold(listed('-name -iname', name) ? baseName(shown.replace(/(?<=.)\/$/, '')) : shown));
}
