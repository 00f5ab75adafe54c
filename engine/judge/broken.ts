import type { Command, Effect } from '../effects.ts';
import { join } from '../paths.ts';
import { FOLDER } from '../rules/definition.ts';
import { editsProject, isCommand } from './call.ts';
import type { Setting } from './run.ts';

const DIAGNOSING = ['check', 'test', 'explain', 'try', 'doctor', 'log'].map((name) => `hardgate ${name}`);

/**
 * Whether a call may go on although the rules are invalid: it only looks, or it only changes `.hardgate/`,
 * which the built-in rules then hand to a person.
 */
export function isWayOut(
  setting: Pick<Setting, 'root' | 'world'>,
  readOnlyTool: boolean,
  effects: readonly Effect[],
): boolean {
  const changes = effects.filter(({ kind }) => kind !== 'command' && kind !== 'read');
  if (changes.length > 0) return changes.every((effect) => editsProject(join(setting.root, FOLDER), effect));
  const commands = effects.filter((effect): effect is Command => effect.kind === 'command');
  const looks = (command: Command) =>
    command.readOnly || DIAGNOSING.some((selector) => isCommand(setting, selector, command));
  return readOnlyTool || (commands.length > 0 && commands.every(looks));
}
