import { findSubcommand } from '../subcommand.ts';
import { isKnown, listed, rowOf, type Text } from '../text.ts';

/** Programs that change no file, besides those whose use of files is followed. */
const PROGRAMS =
  'ls tree stat file du df readlink test [ false sleep wait type hash whereis printenv env ps pgrep lsof uptime ' +
  'free groups expr cal clear tput break continue jobs dirs shopt umask ulimit exec command yes';

const SUBCOMMANDS: Readonly<Record<string, string>> = {
  hardgate: 'check test explain try log diff doctor help',
  npm: 'ls list view info whoami outdated root prefix why explain ping',
  pnpm: 'ls list view info whoami outdated root why',
  yarn: 'list info why',
  pip: 'list show freeze',
  docker: 'ps images inspect logs version',
  kubectl: 'get describe logs version',
};

export function isReadOnly(program: string, args: readonly Text[]): boolean {
  if (listed(PROGRAMS, program)) return !(program === 'tree' && args.includes('-o'));
  if (program !== '' && args.length === 1 && listed('--version --help', args[0])) return !program.includes('.');
  return args.some((word) => {
    const found = listed(rowOf(SUBCOMMANDS, program), word) && isKnown(word) && findSubcommand(program, args, [word]);
    return found && !found.doubt && found.options.length === 0;
  });
}
