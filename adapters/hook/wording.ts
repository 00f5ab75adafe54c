// What the model and the person read.
import { counts, type Finding, isWaived, verdictOf } from '../../engine/report.ts';
import { BUILT_IN } from '../../engine/rules/definition.ts';
import type { Gate } from '../../engine/rules/gate.ts';
import { shorten } from '../../engine/wording.ts';
import { findingsText } from '../reporters/text.ts';

/** Hosts move longer texts out of the model's sight. */
const MOST_CHARACTERS = 8000;

export const brief = (findings: readonly Finding[]): string =>
  shorten(findingsText(findings, { inFull: 3, listed: 7 }), MOST_CHARACTERS);

/** Two versions of a rule may each refuse what the other asks for, and no change to the work meets both. */
export const waitingNote = ({ approved }: Gate): string | undefined =>
  approved &&
  'A change to the rules waits for approval, so both versions hold. If they disagree, ask a person to run `hardgate lock`.';

export function refusal(what: string, findings: readonly Finding[], note?: string): string {
  const counted = findings.filter(counts);
  const verdict = verdictOf(counted) === 'block' ? 'block' : 'undecidable, which is never a pass';
  const advice = [
    counted.some(({ level }) => level === 'ask') &&
      'This needs the approval of a person, who cannot be asked from here: ask them to do it.',
    counted.some(({ rule }) => rule && !rule.startsWith(BUILT_IN)) &&
      'Change the work, not the rule. If the rule seems wrong, tell the user.',
    note,
  ].filter(Boolean);
  return [`hardgate refused ${what} (${verdict}).`, brief(counted), ...advice].join('\n\n');
}

/** The findings that do not stop a call, but that the model should know of. */
export function reminder(findings: readonly Finding[]): string | undefined {
  const noted = findings.filter((finding) => !counts(finding) && !isWaived(finding));
  return noted.length > 0 ? `hardgate did not refuse this, but these findings stand:\n\n${brief(noted)}` : undefined;
}
