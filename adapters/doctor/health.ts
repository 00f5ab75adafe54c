// Warnings about the standard itself.
import { unmatchedGlobs } from '../../engine/judge/evidence.ts';
import { subjectsBelow } from '../../engine/judge/project.ts';
import { type Finding, undecidable } from '../../engine/report.ts';
import { CONFIG, LOCK } from '../../engine/rules/definition.ts';
import type { Gate } from '../../engine/rules/gate.ts';
import { listOf } from '../../engine/wording.ts';
import { unapproved } from '../project/open.ts';
import { test } from '../project/test.ts';
import { settingOf, worldOf } from '../setting.ts';
import { asWarning } from './settings-file.ts';

const NOTICE_DAYS = 30;
const DAY = 24 * 60 * 60 * 1000;

function lockHealth(gate: Gate): Finding[] {
  const details = { rule: 'doctor/lock', file: LOCK, fix: 'Have a person review the rules and run `hardgate lock`.' };
  if (!gate.locked) return [undecidable('the rules have no lock, so a change to them needs no approval', details)];
  const added = gate.changes.filter(({ needsReview }) => !needsReview).map(({ name }) => name);
  const drift = unapproved(gate);
  return [
    ...(drift ? [{ ...drift, rule: details.rule }] : []),
    ...(added.length > 0 ? [undecidable(`not yet locked, and so free to be loosened: ${listOf(added)}`, details)] : []),
  ];
}

function idleRules(gate: Gate): Finding[] {
  const subjects = subjectsBelow(settingOf(gate, gate.current, worldOf()), gate.root);
  const busy = new Set(subjects.flatMap((subject) => ('rules' in subject ? subject.rules.map(({ id }) => id) : [])));
  return unmatchedGlobs(gate.current, busy);
}

function expiringWaivers({ current }: Gate): Finding[] {
  const dayAfter = (days: number) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);
  return current.waivers
    .filter(({ until }) => until <= dayAfter(NOTICE_DAYS))
    .map(({ rule, until }) =>
      undecidable(`the waiver of ${rule} ${until < dayAfter(0) ? 'expired' : 'expires'} on ${until}`, {
        rule: 'doctor/waiver',
        file: CONFIG,
        fix: 'Bring the files up to the rule and remove the waiver, or renew it.',
      }),
    );
}

export const healthOf = (gate: Gate): Finding[] =>
  [...lockHealth(gate), ...idleRules(gate), ...test({ cwd: gate.root }).findings, ...expiringWaivers(gate)].map(
    asWarning,
  );
