import type { HostName } from '../hosts/host.ts';
import { HOSTS } from '../hosts/hosts.ts';

const MISSING =
  'hardgate is not installed. A person must run npm ci here, or npm install -g with the path or git URL of hardgate.';

/**
 * The POSIX sh line that a host runs. It looks for hardgate in node_modules/.bin of the project and the folders above
 * it, then in the main worktree, then on PATH. Only a worktree or a global install costs a process, for git.
 * A `guard` refuses when hardgate is missing or crashes; any other line reports that and lets the agent go on.
 */
export function hookCommand(host: HostName, guard: boolean): string {
  const { projectVariable } = HOSTS[host];
  const project = projectVariable ? `"\${${projectVariable}:-$PWD}"` : '"$PWD"';
  const run = `"$h" hook${host === 'claude' ? '' : ` --host ${host}`}`;
  return [
    `p=${project} b=node_modules/.bin/hardgate; d=$p`,
    'until h=$d/$b; [ -x "$h" ] || [ "$d" = "${d%/*}" ]; do d=${d%/*}; done',
    `[ -x "$h" ] || h=$(git -C "$p" rev-parse --path-format=absolute --git-common-dir 2>/dev/null)/../$b`,
    `[ -x "$h" ] || h=$(command -v hardgate) || { echo '${MISSING}' >&2; exit ${guard ? 2 : 1}; }`,
    guard
      ? `${run} || { [ $? = 2 ] || echo 'hardgate crashed, so this call is refused.' >&2; exit 2; }`
      : `exec ${run}`,
  ].join('; ');
}
