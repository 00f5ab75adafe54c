// Reading a Makefile as far as statuses need it. Both sides of a conditional are read.
import { Failure } from '../../failure.ts';
import { MAX_TEXT } from '../../shell/text.ts';
import { type Site, type Source, textAt } from '../site.ts';

export type Macros = Map<string, string>;

export interface Target {
  readonly needs: string[];
  readonly recipe: Site[];
  /** Its own variables. */
  readonly macros: Macros;
  /** Where it is first named. */
  readonly site: Site;
}

export interface Makefile {
  readonly macros: Macros;
  readonly targets: Map<string, Target>;
  /** The lines outside recipes that run shell text while make reads them. */
  readonly eager: Site[];
}

const ASSIGNMENT = /^\s*(?:(?:export|override)\s+)*([^\s:#=+?!]+)\s*(:{0,3}|[+?!])=\s*(.*)$/s;
const CONDITIONAL = /^\s*(?:ifn?eq|ifn?def|else|endif)\b/;
const MAX_NESTING = 32;

/** The offset of the bracket that closes the one at `open`. */
export function closing(text: string, open: number): number {
  const [left, right] = text[open] === '{' ? '{}' : '()';
  for (let at = open, depth = 0; at < text.length; at++) {
    depth += Number(text[at] === left) - Number(text[at] === right);
    if (depth === 0) return at;
  }
  throw new Failure(`a reference is not closed: ${text.slice(open - 1, open + 30)}`);
}

/** What is not known becomes a shell variable that is not set. `onCall` hears of each function that is not evaluated. */
export function expand(text: string, macros: Macros, onCall?: (call: string) => void, depth = 0): string {
  if (depth > MAX_NESTING) throw new Failure('a variable refers to itself');
  const again = (inner: string, known = macros) => expand(inner, known, onCall, depth + 1);
  let result = '';
  let from = 0;
  for (let at = text.indexOf('$'); at >= 0; at = text.indexOf('$', from)) {
    const isLong = /[({]/.test(text[at + 1] ?? '');
    const end = isLong ? closing(text, at + 1) : at + 1;
    const name = isLong ? text.slice(at + 2, end) : (text[end] ?? '');
    const [called = '', ...given] = name.startsWith('call ') ? name.slice(5).split(',') : [name];
    const value = macros.get(called.trim());
    const args = given.map((arg, index): [string, string] => [String(index + 1), again(arg)]);
    result += text.slice(from, at);
    if (name === '$') result += '$';
    else if (value !== undefined) result += again(value, args.length > 0 ? new Map([...macros, ...args]) : macros);
    else if (/^(?:info|warning|error)\s/.test(name)) result += '';
    else {
      if (/\s/.test(name)) onCall?.(again(name));
      result += `\${${/^\w+$/.test(name) ? name : 'unresolved'}}`;
    }
    if (result.length > MAX_TEXT) throw new Failure(`it builds a text of more than ${MAX_TEXT} characters`);
    from = end + 1;
  }
  return result + text.slice(from);
}

function assign(macros: Macros, [, name = '', operator, value = '']: RegExpExecArray): void {
  const before = macros.get(name);
  if (operator === '?' && before !== undefined) return;
  const own = value.trim().replaceAll(`$(${name})`, before ?? '');
  macros.set(name, operator === '+' ? `${before ?? ''} ${own}` : operator === '!' ? `$(shell ${own})` : own);
}

/** `include` gives the file that an include line names, if it is there. */
export function readMakefile(source: Source, include: (name: string) => Source | undefined, into?: Makefile): Makefile {
  const makefile: Makefile = into ?? { macros: new Map([['MAKE', 'make']]), targets: new Map(), eager: [] };
  const { macros, targets, eager } = makefile;
  const words = (text: string) =>
    expand(text, macros)
      .split(/[\s|]+/)
      .filter(Boolean);
  let open: Target[] = [];
  let defining: { name: string; lines: string[] } | undefined;

  for (const { 0: written, index } of source.text.matchAll(/(?:\\\n|.)+/g)) {
    const site = { source, start: index, end: index + written.length };
    const line = written.replace(/\s*\\\n\s*/g, ' ').replace(/(?<!\\)#.*/, '');
    if (defining) {
      if (line.trim() === 'endef') macros.set(defining.name, defining.lines.join('\n'));
      defining = line.trim() === 'endef' ? undefined : { ...defining, lines: [...defining.lines, written] };
      continue;
    }
    const prefix = macros.get('.RECIPEPREFIX')?.[0] ?? '\t';
    if (written.startsWith(prefix) && open.length > 0) {
      for (const target of open) target.recipe.push({ ...site, start: index + 1 });
      continue;
    }
    if (!line.trim() || CONDITIONAL.test(line)) continue;
    open = [];
    if (/\$[({]shell\s|!=/.test(line)) eager.push(site);
    const assignment = ASSIGNMENT.exec(line);
    const [, name] = /^\s*(?:export\s+)?define\s+([^\s=]+)/.exec(line) ?? [];
    const [, included] = /^\s*[-s]?include\s+(.*)/.exec(line) ?? [];
    const [, names, rest = ''] = /^((?:\$\([^)]*\)|[^:])+?)&?::?(.*)$/.exec(line) ?? [];
    if (assignment) assign(macros, assignment);
    else if (name) defining = { name, lines: [] };
    else if (included)
      for (const found of words(included).flatMap((path) => include(path) ?? []))
        readMakefile(found, include, makefile);
    else if (names) {
      open = words(names).map((each) =>
        targets.getOrInsertComputed(each, () => ({ needs: [], recipe: [], macros: new Map(), site })),
      );
      const own = ASSIGNMENT.exec(rest);
      const [needs = '', inline] = rest.split(';');
      for (const target of open) {
        if (own) assign(target.macros, own);
        else target.needs.push(...words(needs));
        if (!own && inline !== undefined) target.recipe.push({ ...site, start: index + textAt(site).indexOf(';') + 1 });
      }
    } else if (!/^\s*(?:\$|(?:un)?export\b|vpath\b|undefine\b)/.test(line))
      throw new Failure(
        `make would stop at "${line.trim().slice(0, 60)}", which is no rule or assignment`,
        'Start each line of a recipe with a tab.',
      );
  }
  return makefile;
}
