// The hook has a bundle of its own, so that it does not pay for loading the other commands.
import { hookCommand } from './commands/hook.ts';
import { dispatch } from './dispatch.ts';

export const main = ([, ...args]: readonly string[]): Promise<number> => dispatch('hook', hookCommand, args);
