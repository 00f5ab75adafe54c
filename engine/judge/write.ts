import { UNTOLD, type Write } from '../effects.ts';
import { kindAt } from '../files.ts';
import { within } from '../paths.ts';
import type { Finding } from '../report.ts';
import type { Rule } from '../rules/standard.ts';
import { Unknown } from '../value.ts';
import { rulesFor } from './cover.ts';
import { DEFERRED_FACTS } from './facts.ts';
import { type Blame, type Found, untold } from './fault.ts';
import { fileFaults, formatFor, sharedFault } from './file.ts';
import { findingsOf } from './findings.ts';
import { newTally, type Run } from './run.ts';
import { holdsSecret, isConfidential, isGuarded } from './secrets.ts';

const HOW_TO_WRITE =
  'Use the edit tool with text that is exactly in the file, or write the content elsewhere and copy it here in a second call.';

const onWrite = (rule: Rule, path: string) =>
  rule.onWrite ?? (rule.optional || formatFor(rule, path) === 'text' ? 'known' : 'always');

/** Splits the faults after an edit into those it introduces and those that were there before, counting repeats. */
function sinceEdit(before: readonly Found[], after: readonly Found[]): [introduced: Found[], remaining: Found[]] {
  const keyOf = ({ rule }: Found, blame: Blame) => `${rule.id} ${blame.identity()}`;
  const allOf = ({ fault }: Found) => fault.inFull?.() ?? fault.blames;
  const old = new Map<string, number>();
  for (const found of before) {
    for (const key of allOf(found).map((blame) => keyOf(found, blame))) old.set(key, (old.get(key) ?? 0) + 1);
  }
  const [introduced, remaining]: [Found[], Found[]] = [[], []];
  for (const found of after) {
    const blames = allOf(found).filter((blame) => {
      const key = keyOf(found, blame);
      const left = old.get(key) ?? 0;
      old.set(key, left - 1);
      return left <= 0;
    });
    if (blames.length > 0) introduced.push({ ...found, fault: { ...found.fault, blames } });
    else remaining.push(found);
  }
  return [introduced, remaining];
}

/** A secret that the call spells out will be in the file, whatever the rest turns out to be. */
function secretsSpelled(run: Run, { spelled }: Write, path: string, all: readonly Rule[]): Found[] {
  const rules = all.filter((rule) => rule.sensitive && formatFor(rule, path) === 'text');
  if (!spelled || rules.length === 0) return [];
  const subject = { kind: 'file', path, rules, content: spelled() } as const;
  const isSpelled = ({ matches }: Blame) => matches?.().some((match) => match !== '' && !match.includes(UNTOLD));
  const found = fileFaults({ ...run, tally: newTally() }, subject, DEFERRED_FACTS);
  // Its line in the file is not known.
  return found
    .filter(({ fault }) => fault.verdict === 'block' && fault.blames.some(isSpelled))
    .map((each) => ({ ...each, target: { ...each.target, source: undefined } }));
}

/** Judges a file as it will be after a write. `at` is one of the file's absolute names. */
export function judgeContent(run: Run, write: Write, at: string): Finding[] {
  const path = within(run.root, at);
  if (!path) return [];
  const rules = rulesFor(run, 'files', path).filter((rule) => onWrite(rule, path) !== 'never');
  if (rules.length === 0) return [];

  const content = write.content();
  if (content instanceof Unknown) {
    const insisting = rules.filter((rule) => onWrite(rule, path) === 'always');
    const target = { value: null, facts: DEFERRED_FACTS, where: { file: path } };
    const fault = untold(`what this file would hold is unknown: ${content.cause}`, {}, HOW_TO_WRITE);
    return findingsOf(run, [...sharedFault(run, insisting, target, fault), ...secretsSpelled(run, write, path, rules)]);
  }

  const after = fileFaults(run, { kind: 'file', path, rules, content }, DEFERRED_FACTS);
  if (after.length === 0) return [];
  const hasSecret =
    run.discreet ||
    after.some(({ rule }) => rule.sensitive) ||
    holdsSecret(run, { path, content }) ||
    (write.sources ?? []).some((source) => isConfidential(run, { path: source }));
  if (!write.partial || !kindAt(run.world.files, at)) return findingsOf(run, after, hasSecret);
  const before = fileFaults({ ...run, tally: newTally() }, { kind: 'file', path, rules }, DEFERRED_FACTS);
  const [introduced, remaining] = sinceEdit(before, after);
  // The rest of the file is not the agent's own text.
  const discreet = hasSecret || isGuarded(run, at);
  const reminders = findingsOf(run, remaining, discreet).map((finding): Finding => ({ ...finding, level: 'warn' }));
  return [...findingsOf(run, introduced, discreet), ...reminders];
}
