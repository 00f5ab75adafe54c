import type { Command, Effect } from '../effects.ts';
import { join, resolve } from '../paths.ts';
import type { Finding } from '../report.ts';
import { FOLDER } from '../rules/definition.ts';
import { editsProject, isCommand } from './call.ts';
import type { Setting } from './run.ts';

/** The built-in rules hand `lock` to a person. */
const MENDING = ['check', 'test', 'explain', 'try', 'doctor', 'log', 'lock'].map((name) => `hardgate ${name}`);

const isChange = ({ kind }: Effect) => kind !== 'command' && kind !== 'read';

/** The commands, by their text, that a known change comes from. */
function changers(effects: readonly Effect[]): Set<string | undefined> {
  const texts = new Set<string | undefined>();
  let last: string | undefined;
  for (const effect of effects) {
    if (effect.kind === 'command') last = effect.text;
    else if (isChange(effect)) texts.add(last);
  }
  return texts;
}

/**
 * Whether a call may go on although the rules are invalid: it only looks, or it only changes the files that the
 * problems name and the rules' own, which the built-in rules then hand to a person.
 */
export function isWayOut(
  setting: Setting,
  problems: readonly Finding[],
  readOnlyTool: boolean,
  effects: readonly Effect[],
): boolean {
  const { root, standard } = setting;
  const faulty = problems.flatMap(({ file }) => (file ? resolve(root, file) : []));
  const homes = [join(root, FOLDER), ...standard.folders, ...faulty];
  const changes = effects.filter(isChange);
  if (!changes.every((effect) => homes.some((home) => editsProject(home, effect)))) return false;

  const commands = effects.filter((effect): effect is Command => effect.kind === 'command');
  const repairing = changers(effects);
  const belongs = (command: Command) =>
    command.readOnly ||
    repairing.has(command.text) ||
    (changes.length > 0 && command.program === 'mkdir') ||
    MENDING.some((selector) => isCommand(setting, selector, command));
  return readOnlyTool || (changes.length + commands.length > 0 && commands.every(belongs));
}
