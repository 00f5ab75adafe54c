import type { HostName } from '../hosts/host.ts';

const PROJECT: Record<HostName, string> = {
  claude: '${CLAUDE_PROJECT_DIR:-$PWD}',
  codex: '$PWD',
  // Gemini CLI pastes variables into the line before a shell sees it, and quotes only its own.
  gemini: '$GEMINI_PROJECT_DIR',
  copilot: '${COPILOT_PROJECT_DIR:-$PWD}',
};

const MISSING = 'hardgate is not installed. A person must run: npm ci, or npm install -g <its folder or git URL>';

/**
 * The POSIX sh line that a host runs. With shell built-ins alone, it looks for hardgate in the node_modules of the
 * project and the folders above it, then of the main worktree (which a worktree's `.git` file names), then on PATH.
 * A `guard` refuses when hardgate is missing or crashes. Any other line exits 1, which every host lets pass.
 */
export function hookCommand(host: HostName, guard: boolean): string {
  const failed = guard ? 2 : 1;
  const run = `"$h" hook${host === 'claude' ? '' : ` --host ${host}`}`;
  return [
    `b=node_modules/.bin/hardgate g= d=${PROJECT[host]}`,
    'until [ -x "$d/$b" ] || [ "$d" = "${d%/*}" ]; do [ -f "$d/.git" ] && read -r h g <"$d/.git"; d=${d%/*}; done',
    `for h in "$d/$b" "\${g%/.git/*}/$b" hardgate; do command -v "$h" >/dev/null && break; done || { echo '${MISSING}' >&2; exit ${failed}; }`,
    `${run} || { [ $? = 2 ] && exit 2; echo 'hardgate crashed: run hardgate doctor' >&2; exit ${failed}; }`,
  ].join('; ');
}
