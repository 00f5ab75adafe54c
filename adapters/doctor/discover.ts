// Finding the files that may run a gate.
import { attempt, Failure } from '../../engine/failure.ts';
import { matchesGlob } from '../../engine/glob.ts';
import { walk } from '../../engine/judge/walk.ts';
import { baseName, join, within } from '../../engine/paths.ts';
import type { Standard } from '../../engine/rules/standard.ts';
import { auditorByPath } from '../../engine/status/audit.ts';
import type { Project } from '../../engine/status/context.ts';
import { isFile } from '../../engine/status/scripts.ts';
import { launchOfFile } from '../../engine/status/shell/files.ts';

const SHEBANG_BYTES = 200;

function isCandidate({ files }: Project, file: string): boolean {
  if (auditorByPath(file) || /\.(?:ba|z|k)?sh$|\/\.git\/?hooks\/[a-z-]+$/.test(file)) return true;
  if (baseName(file).includes('.')) return false;
  const start = attempt(() => files.bytes(file, SHEBANG_BYTES));
  return !(start instanceof Failure) && launchOfFile({ file, text: new TextDecoder().decode(start) }) !== undefined;
}

/** The scripts, package files, Makefiles, workflows and git hooks below a folder. */
export function scriptsBelow(project: Project, folder: string, standard: Standard | undefined): string[] {
  const { root, files } = project;
  const found: string[] = [];
  const isIgnored = (path: string) =>
    standard !== undefined && matchesGlob(standard.ignore, within(root, path) ?? path, {});
  const gitHooks = join(folder, '.git/hooks');
  for (const top of files.stat(join(folder, '.git'))?.kind === 'folder' ? [folder, gitHooks] : [folder]) {
    walk(files, top, {
      enters: (path, fences) => fences.length === 0 && !path.endsWith('/.husky/_'),
      visit(path, kind) {
        const isRegular = kind === 'file' || (kind === 'link' && isFile(project, path));
        if (isRegular && !isIgnored(path) && isCandidate(project, path)) found.push(path);
        return false;
      },
      // Its scripts cannot be run by this user either.
      unreadable() {},
    });
  }
  return found;
}
