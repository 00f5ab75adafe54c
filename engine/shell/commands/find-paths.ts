import { Failure } from '../../failure.ts';
import { baseName, join } from '../../paths.ts';
import { isOption } from '../options.ts';
import { syntaxOf } from '../programs/syntaxes.ts';
import { pathIn } from '../state/record.ts';
import type { Context } from '../state/shell.ts';
import { Gapped, isKnown, joinText, listed, piecesOf, type Text } from '../text.ts';
import { literalPieces } from '../words/pattern.ts';
import { type Found, testOf } from './find-tests.ts';

const MAX_VISITS = 20_000;
const MAX_NESTING = 50;

interface Visit extends Found {
  /** The actions that it may reach. */
  readonly reached: Set<Action>;
}

/** Undefined for a test that cannot be told before the line runs, such as `-mtime`. */
type Test = (visit: Visit) => boolean | undefined;

export interface Action {
  readonly name: string;
  /** The command of `-exec`, or the file of `-fprint`. */
  readonly words: readonly Text[];
  /** The command of `-exec` ends in `+`, so it gets all the paths at once. */
  readonly together?: boolean;
}

export interface Search {
  readonly actions: readonly Action[];
  /** It picks files by their names. */
  readonly named: boolean;
  /** The folders that it starts in, if it has no test but of depth and type. */
  readonly wholeFolders: readonly Text[];
  /** The shape of any path that it finds. */
  readonly shape: Gapped;
  /** The paths on the disk that may reach an action. The shape stands for those that could not be listed. */
  paths(action: Action): Text[];
}

const isPassedOver = (path: string): boolean =>
  listed('node_modules .git', baseName(path)) || listed('/proc /sys /dev', path);

/** Joins tests as `-a` (which stops at false) or `-o` (which stops at true) does. */
const chain =
  (tests: readonly Test[], stop: boolean): Test =>
  (visit) => {
    let result: boolean | undefined = !stop;
    for (const test of tests) {
      const value = test(visit);
      if (value === stop) return stop;
      if (value === undefined) result = undefined;
    }
    return result;
  };

function readExpression(
  words: readonly Text[],
  extended: boolean,
  context: Context,
): { test: Test; actions: Action[] } {
  const actions: Action[] = [];
  const act = (action: Action): Test => {
    actions.push(action);
    return (visit) => visit.reached.add(action) && (action.name.startsWith('-exec') ? undefined : true);
  };
  let at = 0;
  const term = (depth: number): Test => {
    const word = words[at++] ?? '';
    if (depth > MAX_NESTING) throw new Failure(`its find expression is nested more than ${MAX_NESTING} deep`);
    if (word === '(') return alternatives(depth + 1);
    if (word === '!' || word === '-not') {
      const inner = term(depth + 1);
      return (visit) => {
        const value = inner(visit);
        return value === undefined ? undefined : !value;
      };
    }
    if (isKnown(word) && listed('-exec -execdir -ok -okdir', word)) {
      const start = at;
      while (at < words.length && words[at] !== ';' && !(words[at] === '+' && words[at - 1] === '{}')) at++;
      return act({ name: '-exec', words: words.slice(start, at), together: words[at++] === '+' });
    }
    const value = listed(syntaxOf('find').values, word) ? words[at++] : undefined;
    const acts = isKnown(word) && /^-(?:delete|f?print[0f]?|f?ls)$/.test(word);
    return acts
      ? act({ name: word, words: value === undefined ? [] : [value] })
      : testOf(word, value, extended, context.shell.disk);
  };
  const alternatives = (depth: number): Test => {
    const groups: Test[][] = [[]];
    while (at < words.length && words[at] !== ')') {
      if (listed('-o -or', words[at])) groups.push([]);
      if (listed('-o -or -a -and', words[at])) at++;
      else groups.at(-1)?.push(term(depth));
    }
    at++;
    return chain(
      groups.map((group) => chain(group, false)),
      true,
    );
  };
  const test = alternatives(0);
  return { test: actions.length > 0 ? test : chain([test, act({ name: '-print', words: [] })], false), actions };
}

/** Reads the arguments of `find`. The disk is searched only when the paths are asked for. */
export function readSearch(args: readonly Text[], context: Context): Search {
  const leading = args.findIndex((arg) => !listed('-H -L -P -E -x -s', arg));
  const rest = leading < 0 ? [] : args.slice(leading);
  const end = rest.findIndex((arg) => isKnown(arg) && /^[-(!]/.test(arg));
  const [named, words] = end < 0 ? [rest, []] : [rest.slice(0, end), rest.slice(end)];
  const starts = named.length > 0 ? named : ['.'];
  const valueAfter = (name: string) => (words.includes(name) ? words[words.indexOf(name) + 1] : undefined);
  const extended =
    args.includes('-E') || listed('posix-extended posix-egrep egrep awk posix-awk', valueAfter('-regextype'));
  const { test, actions } = readExpression(words, extended, context);
  const [least = 0, most = Infinity] = ['-mindepth', '-maxdepth']
    .map(valueAfter)
    .map((depth) => (isKnown(depth) ? Number(depth) : undefined));

  const cause = `the paths that \`${context.text}\` finds are not known`;
  const name = words.some((word) => listed('-o -or ! -not', word)) ? undefined : valueAfter('-name');
  const [first = '', ...others] = isKnown(name) ? literalPieces(name) : ['', ''];
  const below = new Gapped(cause, ['', others.at(-1) ?? `/${first}`], { filled: true });
  const [start = '.'] = starts;
  const pieces = piecesOf(starts.length === 1 || starts.every(isKnown) ? joinText([start, '/', below]) : below);
  const shape = new Gapped(cause, pieces, { filled: true });

  const paths = (action: Action) => {
    const found: Text[] = [];
    let visits = 0;
    const visit = (shown: string, path: string, kind: string, depth: number): void => {
      const here: Visit = { shown, path, kind, reached: new Set(), pruned: false };
      if (depth >= least) test(here);
      if (here.reached.has(action)) found.push(shown);
      if (kind !== 'folder' || here.pruned || depth >= most || (depth > 0 && isPassedOver(path))) return;
      for (const entry of visits < MAX_VISITS ? context.shell.disk.list(path) : []) {
        if (++visits < MAX_VISITS) visit(join(shown, entry.name), join(path, entry.name), entry.kind, depth + 1);
      }
    };
    for (const each of starts) {
      const path = pathIn(context, each);
      const kind = isKnown(path) && context.shell.disk.kind(path);
      if (isKnown(each) && isKnown(path) && kind) visit(each, path, kind, 0);
    }
    if (visits >= MAX_VISITS || !starts.every(isKnown)) return [...found, shape];
    // An earlier step may yet make a match, but that is none of the paths that are there now.
    return found.length > 0 ? found : [new Gapped(cause, [pieces[0] ?? '', '‹new›'], shape)];
  };
  const tests = (words.includes('-exec') ? words.slice(0, words.indexOf('-exec')) : words).filter(isOption);
  const wholeFolders =
    tests.every((word) => listed('-mindepth -maxdepth -type -depth -xdev -print -print0', word)) &&
    valueAfter('-type') !== 'l'
      ? starts
      : [];
  return { actions, wholeFolders, named: words.some((word) => listed('-name -iname', word)), shape, paths };
}
