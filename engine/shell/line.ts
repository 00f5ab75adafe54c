import type { Effect } from '../effects.ts';
import { attempt, Failure } from '../failure.ts';
import type { World } from '../files.ts';
import { invoke } from './commands/invoke.ts';
import { walk, walkScript } from './flow/walk.ts';
import { newShell, subshell } from './state/shell.ts';
import { MAX_TEXT } from './text.ts';

/** What a shell line would do, in order, if it were run in the folder `cwd`. Nothing is run. */
export function readLine(line: string, cwd: string, world: World): Effect[] {
  const shell = newShell(cwd, world, { node: walk, script: walkScript, command: invoke });
  const failure = attempt(() => {
    if (line.length > MAX_TEXT) throw new Failure(`it is longer than ${MAX_TEXT} characters`);
    const context = { shell, source: line, text: '', depth: 0, decisive: true, emit: () => {} };
    subshell(context, () => walkScript(line, context));
  });
  if (failure instanceof Failure) {
    const fix = failure.fix ?? 'Split it into simpler lines.';
    shell.effects.add({ kind: 'unreadable', cause: `the shell line cannot be read: ${failure.message}`, fix });
  }
  return [...shell.effects];
}
