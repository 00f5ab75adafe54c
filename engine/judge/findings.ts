import type { Span } from '../documents/document.ts';
import { find, pathText } from '../logic/path.ts';
import type { Cause, Finding } from '../report.ts';
import { render } from '../rules/template.ts';
import { Unknown, type Value } from '../value.ts';
import type { Blame, Found, Target } from './fault.ts';
import { programOf } from './program.ts';
import type { Run } from './run.ts';
import { loadedSecret } from './secrets.ts';
import { waiverOf } from './waivers.ts';

const MOST_CAUSES = 10;

function spanOf({ text, document }: NonNullable<Target['source']>, { span, origin, excerpt }: Blame): Span | undefined {
  const whole = span ?? (origin && document?.locate(origin.keys, origin.part === 'key' ? 'key' : 'value'));
  const offset = whole && excerpt ? text.slice(whole.start, whole.end).indexOf(excerpt) : -1;
  return whole && excerpt && offset >= 0
    ? { start: whole.start + offset, end: whole.start + offset + excerpt.length }
    : whole;
}

function causeOf({ source }: Target, blame: Blame): Cause {
  const span = source && spanOf(source, blame);
  return { text: blame.text, label: blame.label, ...(span && source.placeOf(span)) };
}

/** A placeholder reads the item, or failing that a `let` expression, or failing that the subject's top. */
function lookUp({ rule, target: { value: root, facts }, fault }: Found, keys: string[]): Value | undefined {
  const own = find(fault.item, keys);
  if (own !== undefined && !(own instanceof Unknown)) return own;
  if (rule.let && Object.hasOwn(rule.let, keys[0] ?? '')) {
    return programOf(rule).compile({ use: pathText(keys) })(root, { root, facts });
  }
  return find(root, keys) ?? own;
}

function findingOf(run: Run, found: Found, discreet: boolean): Finding {
  const { rule, target, fault } = found;
  const causes = fault.blames.slice(0, MOST_CAUSES).map((blame) => causeOf(target, blame));
  const [first] = causes;
  const fill = (template: string | undefined) =>
    template && render(template, (keys) => (discreet ? '<hidden>' : lookUp(found, keys)));
  const told = fault.verdict === 'block';
  const plain = told
    ? 'this is not allowed'
    : 'this could not be judged; the cause is hidden because it could show a secret';
  const shown = discreet ? [] : causes.filter(({ text, frame }) => text || frame);
  return {
    rule: rule.id,
    title: rule.title,
    verdict: fault.verdict,
    level: rule.level,
    message: (told && fill(rule.message)) || (discreet ? fault.unread : first?.text) || plain,
    // A command is undecidable because of an unresolved word, and the rule's own fix is about something else.
    fix: fault.fix ?? (told || rule.subject !== 'command' ? fill(rule.fix) : undefined),
    file: target.where.file,
    line: first?.line,
    column: first?.column,
    subject: discreet ? undefined : target.where.subject,
    causes: shown.length > 0 ? shown : undefined,
    waiver: waiverOf(run, rule.id, target.where.file),
  };
}

/** Words the faults of one subject. If one is a sensitive rule's, none shows a value: a neighbour's could give it away. */
export function findingsOf(
  run: Run,
  all: readonly Found[],
  discreet = run.discreet || all.some(({ rule }) => rule.sensitive),
): Finding[] {
  const findings = all.flatMap((found) => {
    const finding = findingOf(run, found, discreet);
    // Where the subject is a file, the required rule's findings would be repeated for each one.
    const because =
      found.rule.subject === 'files' || found.rule.subject === 'folders' ? [] : (found.fault.because ?? []);
    return [
      finding,
      ...because.map((cause) => ({ ...cause, level: finding.level, waiver: finding.waiver ?? cause.waiver })),
    ];
  });
  // This comes last, since a message may be the first to load a file.
  if (discreet || all.length === 0) return findings;
  const sources = [...new Set(all.map(({ target }) => target.facts))];
  return sources.some((facts) => loadedSecret(run, facts)) ? findingsOf(run, all, true) : findings;
}
