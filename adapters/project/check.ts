import { Failure } from '../../engine/failure.ts';
import { type Choice, checkFiles } from '../../engine/judge/check.ts';
import { within } from '../../engine/paths.ts';
import { type Report, reportOf } from '../../engine/report.ts';
import { CONFIG, FOLDER } from '../../engine/rules/definition.ts';
import { type Gate, loadGate } from '../../engine/rules/gate.ts';
import type { Location } from '../../engine/rules/source.ts';
import { paced } from '../deadline.ts';
import { givenPath } from '../disk/machine.ts';
import { enginePath } from '../disk/slashes.ts';
import { differences, forkPoint, untracked, untrackedTops } from '../git/git.ts';
import { filesInGit } from '../git/overlay.ts';
import { findingOfError, settingOf, worldOf } from '../setting.ts';
import { gateAt, readsOf } from '../state/gate-cache.ts';
import { record } from '../state/log.ts';
import { type InProject, locate, unapproved } from './open.ts';

export interface CheckOptions extends InProject, Pick<Choice, 'content' | 'rule' | 'shard' | 'allowEmpty'> {
  /** Files and folders. The default is the whole project. */
  readonly paths?: readonly string[];
  /** Judges what is staged in git, as it is in the index. */
  readonly staged?: boolean;
  /** Judges what has changed since the branch left this git ref. */
  readonly changed?: string;
  /** Makes a project with no lock undecidable. */
  readonly locked?: boolean;
  /** Notes the decision in the project's log, under this door. */
  readonly log?: 'check' | 'run';
  readonly onProgress?: (done: number, total: number) => void;
}

/** Whether a path, relative to the root, is one that the gate was read from. */
function isOfStandard(root: string, path: string): boolean {
  const read = readsOf(root);
  // An installed pack changes with the package manager's files.
  const installs = /^(package(-lock)?\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/.test(path);
  return read.some(
    (name) => within(name, `${root}/${path}`) !== undefined || (installs && name.startsWith(`${root}/node_modules/`)),
  );
}

/** The paths that git says have changed. Undefined if the standard is among them, since then any verdict may differ. */
function changedInGit({ root }: Gate, { staged, changed }: CheckOptions): readonly string[] | undefined {
  const sides = [...(staged ? ['--cached'] : []), ...(changed === undefined ? [] : [forkPoint(root, changed)])];
  const paths = [...differences(root, sides).map(({ path }) => path), ...(staged ? [] : untracked(root))];
  return paths.some((path) => isOfStandard(root, path)) ? undefined : paths;
}

/** The rules as they are in the index, if they have changes that are not staged. */
function stagedGate(location: Location): Gate {
  const { root, files } = location;
  const gate = gateAt(root);
  const differs = differences(root, []).some(({ path }) => isOfStandard(root, path));
  // A new rule can only tighten, but a new config can exempt. Before git has any rules, those on the disk are all there is.
  const exempts = () => untracked(root, [CONFIG]).length > 0 && !untrackedTops(root).includes(FOLDER);
  return differs || exempts() ? loadGate({ ...location, files: filesInGit(files, root) }) : gate;
}

function checkGate(gate: Gate, options: CheckOptions): Report {
  const { paths = [], staged, changed, content, locked } = options;
  if (gate.problems.length > 0) return reportOf(gate.problems);
  const drift = unapproved(gate);
  if (drift) return reportOf([drift]);
  if (locked && !gate.locked)
    throw new Failure('the rules have no lock', 'Have a person review them and run `hardgate lock`.');
  if (content !== undefined && paths.length !== 1)
    throw new Failure('content from outside needs exactly one file name');

  const disk = worldOf();
  const world = staged ? worldOf(filesInGit(disk.files, gate.root)) : disk;
  const byGit = staged || changed !== undefined;
  return checkFiles(
    { ...settingOf(gate, gate.current, world), pace: paced(options.onProgress) },
    {
      ...options,
      paths: paths.map((path) => enginePath(givenPath(options.cwd), path)),
      changed: byGit ? changedInGit(gate, options) : undefined,
      allowEmpty: options.allowEmpty || byGit,
    },
  );
}

/** Judges files by the project's rules. It never throws: whatever goes wrong is an undecidable finding. */
export function check(options: CheckOptions = {}): Report {
  let root: string | undefined;
  let report: Report;
  try {
    const location = locate(options);
    root = location.root;
    report = checkGate(options.staged ? stagedGate(location) : gateAt(root), options);
  } catch (error) {
    report = reportOf([findingOfError(error)]);
  }
  if (root !== undefined && options.log) record(root, report.findings, { door: options.log });
  return report;
}
