// `check` has a bundle of its own, since editors and git hooks start it for one file at a time.
import { checkCommand } from './commands/check.ts';
import { dispatch } from './dispatch.ts';

export const main = ([, ...args]: readonly string[]): Promise<number> => dispatch('check', checkCommand, args);
