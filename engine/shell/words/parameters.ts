import type { ParameterExpansionPart, ParameterOperation, Word } from 'unbash';
import { Unknown } from '../../value.ts';
import { assign, isArray, type Shell, standIn, type Variable } from '../state/shell.ts';
import { isKnown, joinText, listed, maySplit, type Text } from '../text.ts';
import { literalPieces, matcher } from './pattern.ts';

/** The shell or the login sets these, always to a number or a plain name. */
const PLAIN = '$ ! ? # RANDOM SECONDS LINENO PPID BASHPID UID EUID EPOCHSECONDS USER LOGNAME HOSTNAME PIPESTATUS';
/** Trimming tries every cut, so it is done only for text as short as a path. */
const MAX_TRIMMED = 1024;

/** How the words inside `${…}` are expanded. */
export interface Inner {
  text(word: Word): Text;
  pattern(word: Word): Text;
}

function stored(name: string, shell: Shell): Variable | undefined {
  if (name === '*') return shell.variables.get('@');
  if (!/^[1-9]\d*$/.test(name)) return shell.variables.get(name);
  const all = shell.variables.get('@');
  if (!isArray(all)) return undefined;
  const unsure = all.slice(0, Number(name)).find((value) => !isKnown(value) && maySplit(value));
  return unsure ?? all[Number(name) - 1] ?? '';
}

/** `$name`. Only `$@` and `$*` give a list. */
export function valueNamed(name: string, shell: Shell, whole = name === '@' || name === '*'): Variable {
  const value = stored(name, shell);
  if (value !== undefined) return isArray(value) && !whole ? (value[0] ?? '') : value;
  return listed(PLAIN, name) ? standIn(shell, `value`) : new Unknown(`$${name} is not set in this line; spell it out`);
}

function trim(value: string, operator: string, pattern: string): string {
  const fits = matcher(pattern);
  const cuts = Array.from({ length: value.length + 1 }, (_, cut) => cut);
  if (operator === '##' || operator === '%') cuts.reverse();
  if (operator[0] === '#') return value.slice(cuts.find((cut) => fits(value.slice(0, cut))) ?? 0);
  return value.slice(
    0,
    cuts.find((cut) => fits(value.slice(cut))),
  );
}

function replace(value: string, operator: string, old: string, added: string): string {
  if (operator === '/#') return value.startsWith(old) ? added + value.slice(old.length) : value;
  if (operator === '/%') return value.endsWith(old) ? value.slice(0, value.length - old.length) + added : value;
  if (old === '') return value;
  return operator === '//' ? value.replaceAll(old, () => added) : value.replace(old, () => added);
}

/** What an operation other than a default does to a known value, if that can be told. */
function editor(operation: ParameterOperation, inner: Inner): ((value: string) => string) | undefined {
  switch (operation.type) {
    case 'Remove': {
      const pattern = inner.pattern(operation.operand);
      return isKnown(pattern) ? (value) => trim(value, operation.operator, pattern) : undefined;
    }
    case 'Replace': {
      const [pattern, added] = [inner.pattern(operation.pattern), inner.text(operation.replacement)];
      const [old, wild] = isKnown(pattern) ? literalPieces(pattern) : [];
      if (old === undefined || wild !== undefined || !isKnown(added) || added.includes('&')) return undefined;
      return (value) => replace(value, operation.operator, old, added);
    }
    case 'Slice': {
      const ends = [operation.offset, ...(operation.length ? [operation.length] : [])].map(inner.text);
      if (!ends.every((end) => isKnown(end) && /^\s*-?\d*$/.test(end))) return undefined;
      const [offset, length] = ends.map(Number);
      return (value) => value.slice(offset).slice(0, length);
    }
    case 'CaseModification':
      if (operation.operand) return void inner.text(operation.operand);
      if (operation.operator === '^^') return (value) => value.toUpperCase();
      return operation.operator === ',,' ? (value) => value.toLowerCase() : undefined;
    default:
      return undefined;
  }
}

/** `${…}`. The words inside are always expanded, since they may hold commands. */
export function expandParameter(part: ParameterExpansionPart, shell: Shell, inner: Inner): Variable {
  const { parameter, operation } = part;
  const unknown = new Unknown(`${part.text} is not known; spell it out`);
  const index = part.index && inner.text(part.index);
  let value = valueNamed(parameter, shell, index === undefined ? undefined : true);
  if (index !== undefined && index !== '@' && index !== '*') {
    const items = isArray(value) ? value : [value];
    value = (isKnown(index) && /^-?\d+$/.test(index) && items.every(isKnown) && items.at(Number(index))) || unknown;
  }
  if (part.prefix === '!') value = unknown;
  if (part.prefix === '#') return standIn(shell, 'number');
  if (!operation) return value;

  if (operation.type === 'Default') {
    const other = inner.text(operation.operand);
    const whole = isArray(value) ? joinText(value) : value;
    const kind = operation.operator.at(-1);
    if (kind === '?') return value;
    // An empty variable is not told from one that is unset.
    if (!isKnown(whole) || (whole === '' && operation.operator[0] !== ':'))
      return kind === '+' || isKnown(whole) ? unknown : value;
    if (kind === '+') return whole === '' ? '' : other;
    if (kind === '=' && whole === '') assign(shell, parameter, other);
    return whole === '' ? other : value;
  }

  const edit = editor(operation, inner);
  const apply = (item: Text): Text => {
    if (isKnown(item) && shell.standIns.has(item) && item[0] === '‹') return item;
    return edit && isKnown(item) && item.length <= MAX_TRIMMED ? edit(item) : unknown;
  };
  if (!isArray(value)) return apply(value);
  return operation.type === 'Slice' ? unknown : value.map(apply);
}
