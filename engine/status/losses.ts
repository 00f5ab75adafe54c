// How each way of losing a verdict is explained and put right.
import { linesAround, type Site, textAt } from './site.ts';
import type { Loss, LossKind } from './state.ts';

interface Case extends Loss {
  /** The command that failed. */
  readonly gate: Site;
  /** The command that ends the script with the verdict. */
  readonly stop: string;
}

interface Wording {
  readonly cause: string;
  /** The finding points at the construct rather than at the gate. */
  readonly pointsAtLoss?: boolean;
  fix(found: Case): string;
}

/** The site's lines, with other text in its place. */
function rewritten(site: Site, text: string): string {
  const { source, start, end } = linesAround(site);
  return (source.text.slice(start, site.start) + text + source.text.slice(site.end, end)).trim();
}

const guarded = ({ gate, stop }: Case) => `${textAt(gate)} || ${stop}`;
const stopAtOnce = (found: Case) => rewritten(found.gate, guarded(found));
const inPlaceOfLoss = (found: Case) => rewritten(found.site, guarded(found));

export const LOSSES: Readonly<Record<LossKind, Wording>> = {
  pipe: {
    cause: "A pipeline has its last command's status, and pipefail is off",
    fix: ({ site, stop }) => rewritten(site, `{ set -o pipefail; ${textAt(site)} || ${stop}; }`),
  },
  plainPipe: {
    cause: "A pipeline has its last command's status, and sh has no pipefail",
    fix: ({ site, stop }) =>
      rewritten(site, `bash -o pipefail -c '${textAt(site).replaceAll("'", "'\\''")}' || ${stop}`),
  },
  sequence: { cause: 'Without `set -e`, the next command runs whatever the status was', fix: stopAtOnce },
  suspended: { cause: '`set -e` is suspended here, because a caller tests the status', fix: stopAtOnce },
  misread: { cause: 'The status is kept, but not every failure is acted on', fix: stopAtOnce },
  and: { cause: '`set -e` does not apply on the left of `&&`', fix: stopAtOnce },
  or: {
    cause: 'The command after `||` succeeds, and its status takes the place of the verdict',
    fix: ({ site, stop }) =>
      rewritten(
        site,
        /^(?:true|:|(?:exit|return|break|continue)\b.*)$/.test(textAt(site))
          ? stop
          : `{ ${textAt(site)}; ${stop.replace(/^exit$/, 'exit 1')}; }`,
      ),
  },
  negation: { cause: '`!` turns the failure into a success', fix: inPlaceOfLoss },
  branch: {
    cause: 'The status picks a branch, and the failing one does not end in a failure',
    fix: (found) =>
      `End that branch with \`${found.stop.replace(/^exit$/, 'exit 1')}\`, or check first: ${guarded(found)}`,
  },
  loop: { cause: 'A loop keeps only the status of its last round', fix: stopAtOnce },
  substitution: {
    cause: "The substitution's status is dropped by the command around it",
    fix: ({ gate, stop }) => `Assign it on a line of its own: output=$(${textAt(gate)}) || ${stop}`,
  },
  background: {
    cause: "A background job's status is seen only by `wait` with its process id",
    fix: (found) => `Run it in the foreground: ${guarded(found)}`,
  },
  plainRedirect: {
    cause: 'dash reads `&>` as `&` and `>`, so the command runs in the background',
    fix: ({ site, stop }) => rewritten(site, `${textAt(site).replace(/&(>>?\s*\S+)/, '$1 2>&1')} || ${stop}`),
  },
  find: {
    cause: '`find -exec … ;` succeeds whatever its command does',
    fix: ({ site, stop }) => rewritten(site, `${textAt(site).replace(/\\;|';'|";"/, '+')} || ${stop}`),
  },
  wrapper: { cause: 'The wrapper does not pass the status on', fix: () => 'Run the gate without it.' },
  trap: {
    cause: 'The trap exits with a status of its own',
    pointsAtLoss: true,
    fix: () => "Leave `exit` out of the trap, or keep the status: trap 'status=$?; …; exit $status' EXIT",
  },
  ignored: {
    cause: 'make ignores this status',
    fix: ({ site, gate }) =>
      /^[\s@+]*-/.test(textAt(site))
        ? textAt(site).replace('-', '').trim()
        : `Run it as a recipe line of its own, without .IGNORE or -i: ${textAt(gate).trim()}`,
  },
  keepGoing: {
    cause: 'The tasks do not wait for each other to succeed',
    fix: () => 'Make the later task depend on the gate, or run them one after the other.',
  },
  continueOnError: {
    cause: '`continue-on-error` turns the failure into a success',
    pointsAtLoss: true,
    fix: () => 'continue-on-error: false',
  },
  condition: {
    cause: 'This condition holds after a failure too',
    pointsAtLoss: true,
    fix: ({ site }) => {
      const fixed = textAt(site).replace(/always\(\)|!\s*cancelled\(\)|failure\(\)/g, 'success()');
      return fixed === textAt(site) ? 'if: success()' : fixed;
    },
  },
  needs: {
    cause: "This job does not wait for the gate's job",
    pointsAtLoss: true,
    fix: ({ detail }) => `needs: [${detail}]`,
  },
};
