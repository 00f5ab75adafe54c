// The fields of a command that a rule reads.
import type { Command } from '../effects.ts';
import type { World } from '../files.ts';
import type { Mapping, Value } from '../value.ts';
import { type Arguments, type Option, readArguments, valuesOf } from './options.ts';
import { place } from './places.ts';
import { syntaxOf } from './programs/syntaxes.ts';
import { prefixOf, type Text } from './text.ts';

/** Getters would do, but V8 keeps those in its old heap, and with them each line that a server has read. */
const ON_FIRST_READ: ProxyHandler<Record<string | symbol, unknown>> = {
  get(fields, key) {
    const field = fields[key];
    if (typeof field === 'function' && Object.hasOwn(fields, key)) fields[key] = field();
    return fields[key];
  },
};

/** A field that is given as a function is worked out when a rule first reads it. */
const lazily = (fields: Record<string, Value | (() => Value)>) => new Proxy(fields, ON_FIRST_READ) as Mapping;

function valuesByFlag(options: readonly Option[]): Mapping {
  const values: Record<string, Text[]> = {};
  for (const { name, value } of options) {
    values[name] ??= [];
    if (value !== undefined) values[name].push(value);
  }
  return values;
}

function gitSettings({ args }: Command): Text[] {
  const given = readArguments(args, syntaxOf('git'), true);
  return valuesOf(given, '-c').map((value) => /^[^=]*(?==)/.exec(prefixOf(value))?.[0].toLowerCase() ?? value);
}

export function viewOf(
  command: Command,
  { options, operands, unsure }: Arguments,
  root: string,
  world: World,
): Mapping {
  const literalFlags = options.map((option) => option.name);
  const placed = (texts: readonly Text[], byEntries: boolean) =>
    texts.map((text) => ({ ...place(text, command.cwd, root, world), byEntries }));
  return lazily({
    program: command.program,
    flags: [...literalFlags, ...unsure],
    literalFlags,
    operands,
    cwd: command.cwd,
    values: () => valuesByFlag(options),
    initials: () => operands.map((operand) => prefixOf(operand)[0] ?? operand),
    paths: () => [...placed(operands.filter(Boolean), false), ...placed(command.wholeFolders ?? [], true)],
    git: () => lazily({ settings: () => gitSettings(command), branch: () => command.branch() }),
  });
}
