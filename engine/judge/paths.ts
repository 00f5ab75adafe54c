// The effects on paths, under `writes`, `reads` and `files` rules.
import { type CopyTree, type Delete, type Read, UNNAMED, type Write } from '../effects.ts';
import { attempt, Failure } from '../failure.ts';
import { kindAt } from '../files.ts';
import { reachesInto, spellings } from '../glob.ts';
import { join, parentOf, within } from '../paths.ts';
import { counts, type Finding, undecidable } from '../report.ts';
import { type Mapping, Unknown } from '../value.ts';
import { aliasesOf, namesOfPath, rulesMatching } from './cover.ts';
import { factsAt } from './facts.ts';
import { findingsOf } from './findings.ts';
import { faultsOf } from './rule.ts';
import type { Run } from './run.ts';
import { walk } from './walk.ts';
import { judgeContent } from './write.ts';

function judgePath(
  run: Run,
  kind: 'writes' | 'reads',
  at: string,
  fields: () => Mapping,
  fences?: readonly string[],
): Finding[] {
  const [names, matching] = namesOfPath(run, at);
  const rules = rulesMatching(run, run.standard.groups[kind], names, { ...matching, fences });
  if (rules.length === 0) return [];
  const path = within(run.root, at) || at;
  const target = { value: { path, ...fields() }, facts: factsAt(run, ''), where: { file: path } };
  return findingsOf(run, faultsOf(run, rules, target));
}

const exists = ({ world }: Run, path: string) => attempt(() => world.files.stat(path)) !== undefined;

/** Whether a path with names that cannot be told could be one that is there. */
function mayExist({ world }: Run, at: string): boolean {
  const gap = at.indexOf(UNNAMED);
  if (gap < 0) return false;
  const folder = parentOf(at.slice(0, gap + 1));
  const [first = ''] = (within(folder, at) ?? '').split('/');
  const [start = '', ...rest] = first.split(UNNAMED);
  const entries = attempt(() => world.files.list(folder));
  return (
    !(entries instanceof Failure) &&
    entries.some(({ name }) => name.startsWith(start) && name.endsWith(rest.at(-1) ?? ''))
  );
}

/** The `writes` rules on a path that is written. One that may or may not be there is judged both ways. */
function judgeAction(run: Run, at: string, direct: boolean): Finding[] {
  const findings = judgePath(run, 'writes', at, () => ({ action: exists(run, at) ? 'change' : 'create', direct }));
  if (findings.some(counts) || !mayExist(run, at)) return findings;
  return judgePath(run, 'writes', at, () => ({ action: 'change', direct }));
}

const judgeWriteAt = (run: Run, write: Write, at: string, direct = true): Finding[] => [
  ...judgeAction(run, at, direct),
  ...judgeContent(run, write, at),
];

/** Judges what is below the folder `from` as if it were below `to`, as far as a rule could be concerned. */
function judgeBelow(
  run: Run,
  from: string,
  to: string,
  judge: (at: string, source: string, isFile: boolean, fences: readonly string[]) => Finding[],
): Finding[] {
  const { standard, world, root, anchors, caseless } = run;
  if (kindAt(world.files, from) !== 'folder') return [];
  const moved = (path: string) => (path === from ? to : join(to, within(from, path) ?? ''));
  const starts = [root, world.home, ...(anchors ?? []).map(([, folder]) => folder)];
  // One finding a rule says enough about a folder.
  const findings = new Map<string, Finding>();
  const note = (finding: Finding) => {
    const key = `${finding.rule} ${finding.verdict} ${counts(finding)}`;
    if (!findings.has(key)) findings.set(key, finding);
  };
  walk(world.files, from, {
    enters(folder, fences) {
      const at = moved(folder);
      const [names, matching] = namesOfPath(run, at);
      const relative = from === to ? undefined : within(root, at);
      return (
        starts.some((start) => within(at, start)) ||
        standard.groups.writes.some(({ glob }) => reachesInto(glob, names, { ...matching, fences })) ||
        (relative !== undefined &&
          standard.groups.files.some(({ glob }) => reachesInto(glob, spellings(relative), { caseless, fences })))
      );
    },
    visit: (path, kind, fences) => void judge(moved(path), path, kind !== 'folder', fences).forEach(note),
    // A folder that has just gone, as temporary ones do, holds nothing to judge.
    unreadable: (path, { message }) =>
      exists(run, path) && note(undecidable(message, { file: within(root, path) ?? path })),
  });
  return [...findings.values()];
}

function judgeDelete(run: Run, at: string): Finding[] {
  const judge = (path: string, fences?: readonly string[]) =>
    judgePath(run, 'writes', path, () => ({ action: 'delete', direct: path === at }), fences);
  const own = judge(at);
  const isLink = aliasesOf(run, at).some((alias) => alias !== at);
  const below = isLink ? [] : judgeBelow(run, at, at, (path, _, __, fences) => judge(path, fences));
  return [...own, ...below.filter(({ rule }) => !own.some((finding) => finding.rule === rule && counts(finding)))];
}

function judgeTree(run: Run, { from }: CopyTree, at: string): Finding[] {
  const own = exists(run, at) ? [] : judgeAction(run, at, true);
  if (from === undefined) return own;
  const below = judgeBelow(run, from, at, (path, source, isFile) => {
    const content = () => {
      const bytes = attempt(() => run.world.files.bytes(source));
      return bytes instanceof Failure ? new Unknown(`${source}: ${bytes.message}`) : bytes;
    };
    return isFile
      ? judgeWriteAt(run, { kind: 'write', path, content, partial: false, sources: [source] }, path, false)
      : [];
  });
  return [...own, ...below];
}

/** A path that leads through links is judged under both its names. */
export function judgePathEffect(run: Run, effect: Write | Delete | CopyTree | Read): Finding[] {
  if (effect.kind === 'read' && run.standard.groups.reads.length === 0) return [];
  return aliasesOf(run, effect.path, effect.kind !== 'delete').flatMap((at) => {
    switch (effect.kind) {
      case 'read':
        return judgePath(run, 'reads', at, () => ({}));
      case 'write':
        return judgeWriteAt(run, effect, at);
      case 'delete':
        return judgeDelete(run, at);
      default:
        return judgeTree(run, effect, at);
    }
  });
}
