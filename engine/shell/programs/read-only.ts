import { findSubcommand } from '../subcommand.ts';
import { isKnown, listed, prefixOf, rowOf, type Text } from '../text.ts';

/** Programs that change no file, besides those whose use of files is followed. */
const PROGRAMS =
  'ls tree stat file du df readlink test [ false sleep wait type hash whereis printenv env ps pgrep lsof uptime ' +
  'free groups expr cal clear tput break continue jobs dirs shopt umask ulimit exec command yes envsubst';

const SUBCOMMANDS: Readonly<Record<string, string>> = {
  hardgate: 'check test explain try log diff doctor help',
  npm: 'ls list view info whoami outdated root prefix why explain ping',
  pnpm: 'ls list view info whoami outdated root why',
  yarn: 'list info why',
  pip: 'list show freeze',
  docker: 'ps images inspect logs version',
  kubectl: 'get describe logs version diff explain top api-resources kustomize',
  kustomize: 'build',
  helm: 'template list status lint show get history version',
  terraform: 'validate show output version',
};

/** Subcommands that print what they render, unless they are given a place for it. */
const RENDERING = 'build kustomize template';

export function isReadOnly(program: string, args: readonly Text[]): boolean {
  if (listed(PROGRAMS, program)) return !(program === 'tree' && args.includes('-o'));
  if (program !== '' && args.length === 1 && listed('--version --help', args[0])) return !program.includes('.');
  if (listed('node npm pnpm yarn', program) && args.length === 1 && args[0] === '-v') return true;
  if (program === 'kubectl' && args[0] === 'config') return listed('current-context get-contexts view', args[1]);
  if (program === 'kubectl' && listed('create apply', args[0])) return args.includes('--dry-run=client');
  if (listed(RENDERING, args[0]) && args.some((word) => /^(?:-o|--output)/.test(prefixOf(word)))) return false;
  return args.some((word) => {
    const found = listed(rowOf(SUBCOMMANDS, program), word) && isKnown(word) && findSubcommand(program, args, [word]);
    return found && !found.doubt && found.options.length === 0;
  });
}
