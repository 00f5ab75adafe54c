import type { HostName } from '../hosts/host.ts';
import { copilotDenial } from '../hosts/replies.ts';

const PROJECT: Record<HostName, string> = {
  claude: '${CLAUDE_PROJECT_DIR:-$PWD}',
  codex: '$PWD',
  // Gemini CLI pastes variables into the line before a shell sees it, and quotes only its own.
  gemini: '$GEMINI_PROJECT_DIR',
  copilot: '${COPILOT_PROJECT_DIR:-$PWD}',
};

const MISSING = 'hardgate is not installed. A person must run: npm ci, or npm install -g <its built clone or tarball>';
const CRASHED = 'hardgate crashed. A person must reinstall it.';

/**
 * The POSIX sh line that a host runs. With shell built-ins alone, it looks for hardgate in the node_modules of the
 * project and the folders above it, then of the main worktree (which a worktree's `.git` file names), then on PATH.
 * A `guard` refuses when hardgate is missing or crashes. Any other line exits 1, which every host lets pass.
 */
export function hookCommand(host: HostName, guard: boolean): string {
  const fail = (reason: string) => {
    // Copilot drops stderr.
    const json = host === 'copilot' && guard ? `echo '${JSON.stringify(copilotDenial(reason))}'; ` : '';
    return `${json}echo '${reason}' >&2; exit ${guard ? 2 : 1}`;
  };
  // The odd names keep Gemini CLI from pasting in a variable of the user's.
  return [
    `_b=node_modules/.bin/hardgate _g= _d=${PROJECT[host]}`,
    'until [ -x "$_d/$_b" ] || [ "$_d" = "${_d%/*}" ]; do [ -f "$_d/.git" ] && read -r _h _g <"$_d/.git"; _d=${_d%/*}; done',
    `for _h in "$_d/$_b" "\${_g%/.git/*}/$_b" hardgate; do command -v "$_h" >/dev/null && break; done || { ${fail(MISSING)}; }`,
    `"$_h" hook${host === 'claude' ? '' : ` --host ${host}`} || { [ $? = 2 ] && exit 2; ${fail(CRASHED)}; }`,
  ].join('; ');
}
