import type { Command, Effect } from '../effects.ts';
import { join } from '../paths.ts';
import { FOLDER } from '../rules/definition.ts';
import { editsProject, isCommand } from './call.ts';
import type { Setting } from './run.ts';

const DIAGNOSING = ['check', 'test', 'explain', 'try', 'doctor', 'log'].map((name) => `hardgate ${name}`);

/**
 * Whether a call may go on although the rules are invalid: it only looks, or it only changes the rules' own files,
 * which the built-in rules then hand to a person.
 */
export function isWayOut(setting: Setting, readOnlyTool: boolean, effects: readonly Effect[]): boolean {
  const homes = [join(setting.root, FOLDER), ...setting.standard.folders];
  const changes = effects.filter(({ kind }) => kind !== 'command' && kind !== 'read');
  if (changes.length > 0) return changes.every((effect) => homes.some((folder) => editsProject(folder, effect)));
  const commands = effects.filter((effect): effect is Command => effect.kind === 'command');
  const looks = (command: Command) =>
    command.readOnly || DIAGNOSING.some((selector) => isCommand(setting, selector, command));
  return readOnlyTool || (commands.length > 0 && commands.every(looks));
}
