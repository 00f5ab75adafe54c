import { parseArgs } from 'node:util';
import { Failure } from '../../engine/failure.ts';
import { suggest } from '../../engine/wording.ts';

export interface Option {
  /** What its value is called. Without one it is a switch. */
  readonly value?: string;
  readonly short?: string;
  readonly help: string;
}

export interface Given {
  readonly operands: readonly string[];
  /** What follows `--`, for a command that starts another. */
  readonly rest: readonly string[];
  has(option: string): boolean;
  /** Every value of an option that may be repeated. */
  all(option: string): string[];
  one(option: string): string | undefined;
  /** A value that must be one of the table's keys. */
  choice<Key extends string>(option: string, table: Readonly<Record<Key, unknown>>): Key | undefined;
}

export interface Command {
  readonly summary: string;
  /** What follows the command's name. */
  readonly usage: string;
  readonly options: Readonly<Record<string, Option>>;
  /** The least and the most operands. */
  readonly operands?: readonly [number, number];
  readonly takesRest?: boolean;
  /** Returns the exit code. Whatever it throws is undecidable. */
  run(given: Given): number | Promise<number>;
}

export function oneOf<Key extends string>(what: string, value: string, table: Readonly<Record<Key, unknown>>): Key {
  if (Object.hasOwn(table, value)) return value as Key;
  const keys = Object.keys(table);
  throw new Failure(`unknown ${what} "${value}"${suggest(value, keys) || `; it is one of ${keys.join(', ')}`}`);
}

export function parse(name: string, command: Command, args: readonly string[]): Given {
  const fail = (message: string) => new Failure(message, `See \`hardgate ${name} --help\`.`);
  const options = Object.entries(command.options).map(([key, { value, short }]) => [
    key,
    { type: value ? 'string' : 'boolean', ...(short && { short }) },
  ]);
  const tokens =
    args.length === 0
      ? []
      : parseArgs({ args: [...args], options: Object.fromEntries(options), strict: false, tokens: true }).tokens;
  const values = new Map<string, string[]>();
  const [operands, rest]: [string[], string[]] = [[], []];
  let words = operands;
  for (const token of tokens) {
    if (token.kind === 'option-terminator') words = command.takesRest ? rest : operands;
    else if (token.kind === 'positional') words.push(token.value);
    else {
      const option = Object.hasOwn(command.options, token.name) ? command.options[token.name] : undefined;
      const known = Object.keys(command.options).map((key) => `--${key}`);
      if (!option) throw fail(`unknown option ${token.rawName}${suggest(token.rawName, known)}`);
      if (!option.value !== (token.value === undefined))
        throw fail(`${token.rawName} takes ${option.value ?? 'no value'}`);
      values.set(token.name, [...(values.get(token.name) ?? []), token.value ?? '']);
    }
  }
  const [least, most] = command.operands ?? [0, 0];
  if (operands.length < least || operands.length > most || operands.includes(''))
    throw fail(`usage: hardgate ${name} ${command.usage}`);

  const all = (option: string) => values.get(option) ?? [];
  const one = (option: string) => {
    if (all(option).length > 1) throw fail(`--${option} is given more than once`);
    return all(option)[0];
  };
  const choice: Given['choice'] = (option, table) => {
    const value = one(option);
    return value === undefined ? undefined : oneOf(option, value, table);
  };
  return { operands, rest, has: (option) => values.has(option), all, one, choice };
}

export function columns(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((width, row) => Math.max(width, row[at]?.length ?? 0), 0));
  return rows
    .map(
      (row) =>
        `  ${row
          .map((cell, at) => cell.padEnd(widths[at] ?? 0))
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('');
}

export function helpOf(name: string, { summary, usage, options }: Command): string {
  const rows = Object.entries(options).map(([key, { value, short, help }]) => [
    `${short ? `-${short}, ` : ''}--${key} ${value ?? ''}`,
    help,
  ]);
  return `${summary}\n\nUsage: hardgate ${`${name} ${usage}`.trim()}\n${rows.length > 0 ? `\n${columns(rows)}` : ''}`;
}
