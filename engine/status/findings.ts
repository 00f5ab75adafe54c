import { placesIn } from '../documents/position.ts';
import { within } from '../paths.ts';
import { type Finding, undecidable } from '../report.ts';
import { shorten } from '../wording.ts';
import type { Escape, Notes, Project } from './context.ts';
import { LOSSES } from './losses.ts';
import { inFile, isAdvisory, keyOf, type Site, type Source, textAt } from './site.ts';

const placers = new WeakMap<Source, ReturnType<typeof placesIn>>();

/** A finding's place, message and marked line. */
export function pointingAt(
  root: string,
  site: Site,
  message: string,
): Pick<Finding, 'file' | 'line' | 'column' | 'message' | 'causes'> {
  const { source, ...span } = inFile(site);
  const { line, column, frame } = placers.getOrInsertComputed(source, () => placesIn(source.text))(span);
  return {
    file: within(root, source.file) ?? source.file,
    line,
    column,
    message,
    causes: [{ text: message, line, column, frame }],
  };
}

export const quoted = (site: Site): string =>
  `\`${shorten(
    textAt(site)
      .replace(/^uses:\s*/, '')
      .replace(/\s*\\?\n\s*/g, ' '),
    60,
  )}\``;

const lossOf = ({ refusal }: Escape) => refusal.loss ?? ({ kind: 'sequence', site: refusal.site } as const);

function placeOf(found: Escape): Site {
  const loss = lossOf(found);
  return LOSSES[loss.kind].pointsAtLoss ? loss.site : found.refusal.site;
}

function consequenceOf(root: string, { step, status }: Escape, hook: boolean): string {
  if (hook) return `the hook exits ${status}, and the tool call goes ahead`;
  if (!step) return 'the run still ends as a success';
  const { file, line } = pointingAt(root, step, '');
  return `${quoted(step)} (${file}:${line}) still runs`;
}

function lostVerdict({ root }: Project, escapes: readonly [Escape, ...Escape[]], hook: boolean): Finding {
  const worst =
    escapes.find(({ step, mayBeHandler }) => step && !mayBeHandler) ?? escapes.find(({ step }) => step) ?? escapes[0];
  const codes = [...new Set(escapes.map(({ refusal }) => refusal.code))].sort().join(' or ');
  const loss = lossOf(worst);
  const { cause, fix } = LOSSES[loss.kind];
  const { site: gate } = worst.refusal;
  const outcome = `When ${quoted(gate)} says no (${codes}), ${consequenceOf(root, worst, hook)}.`;
  const isWrongStatus = hook && worst.status !== 0;
  return {
    rule: 'doctor/lost-verdict',
    title: "A gate's verdict can be lost",
    verdict: 'block',
    level: 'block',
    ...pointingAt(root, placeOf(worst), `${outcome} ${isWrongStatus ? 'Only exit 2 stops a tool call' : cause}.`),
    fix: isWrongStatus ? `${textAt(gate)} || exit 2` : fix({ ...loss, gate, stop: hook ? 'exit 2' : 'exit' }),
  };
}

const lateGate = ({ root }: Project, step: Site): Finding => ({
  rule: 'doctor/late-gate',
  title: 'A gate comes too late to stop a step',
  verdict: 'block',
  level: 'warn',
  ...pointingAt(root, step, `${quoted(step)} runs before the gate does.`),
  fix: 'Run the gate first.',
});

/** One finding for each place where a verdict is lost, and for each that could not be followed. */
export function findingsOf(project: Project, notes: Notes, { hook = false, allDoubts = false } = {}): Finding[] {
  const places = new Map<string, [Escape, ...Escape[]]>();
  for (const found of notes.escapes.values()) {
    const { refusal, step, mayBeHandler } = found;
    if (step && mayBeHandler && !notes.onPass.has(keyOf(step))) continue;
    if ([refusal.origin, refusal.site, placeOf(found)].some(isAdvisory)) continue;
    places.getOrInsertComputed(keyOf(placeOf(found)), () => [found]).push(found);
  }
  const doubts = [...notes.doubts.values()].filter(
    ({ site, hidesGate }) => (allDoubts || hidesGate || notes.gates.size > 0) && !isAdvisory(site),
  );
  return [
    ...[...places.values()].map((escapes) => lostVerdict(project, escapes, hook)),
    ...[...notes.early.values()].filter((step) => !isAdvisory(step)).map((step) => lateGate(project, step)),
    ...doubts.map(({ site, message, fix }) =>
      undecidable(message, { rule: 'doctor/not-followed', ...pointingAt(project.root, site, message), fix }),
    ),
  ];
}
