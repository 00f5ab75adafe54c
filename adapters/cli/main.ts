import { attempt, Failure } from '../../engine/failure.ts';
import { VERSION } from '../disk/install.ts';
import { type Command, columns, oneOf } from './command.ts';
import { checkCommand } from './commands/check.ts';
import { diffCommand } from './commands/diff.ts';
import { doctorCommand } from './commands/doctor.ts';
import { explainCommand } from './commands/explain.ts';
import { hookCommand } from './commands/hook.ts';
import { initCommand } from './commands/init.ts';
import { lockCommand } from './commands/lock.ts';
import { logCommand } from './commands/log.ts';
import { mcpCommand } from './commands/mcp.ts';
import { runCommand } from './commands/run.ts';
import { testCommand } from './commands/test.ts';
import { tryCommand } from './commands/try.ts';
import { wrapCommand } from './commands/wrap.ts';
import { dispatch, reportFailure } from './dispatch.ts';
import { print } from './streams.ts';

/** Each is behind a function, so that only the one that runs is loaded. */
const COMMANDS = {
  init: () => initCommand,
  check: () => checkCommand,
  run: () => runCommand,
  hook: () => hookCommand,
  wrap: () => wrapCommand,
  test: () => testCommand,
  explain: () => explainCommand,
  try: () => tryCommand,
  doctor: () => doctorCommand,
  lock: () => lockCommand,
  diff: () => diffCommand,
  log: () => logCommand,
  mcp: () => mcpCommand,
} satisfies Record<string, () => Command>;

const overview = () => `hardgate ${VERSION}: one rule holds in an agent's hook, before publishing, and in CI.

Usage: hardgate COMMAND [--help]

${columns(Object.entries(COMMANDS).map(([name, command]) => [name, command().summary]))}
Exit codes: 0 pass, 1 block, 2 undecidable.
`;

export async function main([first, ...args]: readonly string[]): Promise<number> {
  if (first === undefined) {
    print(2, overview());
    return 2;
  }
  const wantsHelp = ['--help', '-h', 'help'].includes(first);
  if (first === '--version' || (wantsHelp && args.length === 0)) {
    print(1, wantsHelp ? overview() : `${VERSION}\n`);
    return 0;
  }
  const name = attempt(() => oneOf('command', wantsHelp ? (args[0] ?? '') : first, COMMANDS));
  if (name instanceof Failure) return reportFailure(name, args);
  return dispatch(name, COMMANDS[name](), wantsHelp ? ['--help'] : args);
}
