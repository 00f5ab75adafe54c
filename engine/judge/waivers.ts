import { matchesGlob } from '../glob.ts';
import { type Finding, undecidable } from '../report.ts';
import { BUILT_IN, CONFIG, namesOf, type Waiver } from '../rules/definition.ts';
import { suggest } from '../wording.ts';
import type { Setting } from './run.ts';

function waiversFor({ standard, caseless }: Setting, id: string, file: string | undefined): Waiver[] {
  if (id.startsWith(BUILT_IN)) return [];
  return standard.waivers.filter(
    ({ rule, glob }) => rule === id && (!glob || (file !== undefined && matchesGlob(glob, file, { caseless }))),
  );
}

/** The longest-lived waiver for a rule on a file. */
export function waiverOf(setting: Setting, id: string, file: string | undefined): Finding['waiver'] {
  const [waiver] = waiversFor(setting, id, file).sort((a, b) => (a.until < b.until ? 1 : -1));
  return waiver && { reason: waiver.reason, until: waiver.until, expired: waiver.until < setting.today() };
}

/** Warnings about the waivers that covered nothing in a run over the whole project. */
export function unusedWaivers(setting: Setting, findings: readonly Finding[]): Finding[] {
  const { waivers, rules } = setting.standard;
  const used = new Set(
    findings.flatMap(({ waiver, rule = '', file }) => (waiver ? waiversFor(setting, rule, file) : [])),
  );
  const atHook = new Set(
    rules.filter(({ subject }) => subject !== 'files' && subject !== 'folders').map(({ id }) => id),
  );
  const ids = rules.map(({ id }) => id);
  return waivers
    .filter((waiver) => !used.has(waiver) && !atHook.has(waiver.rule))
    .map(({ rule, files, until }) => {
      const expired = until < setting.today() ? ` and expired on ${until}` : '';
      const message = `the waiver of ${rule} for ${namesOf(files).join(', ') || 'all files'} is unused${expired}`;
      const hint = ids.includes(rule) ? '' : `: there is no such rule${suggest(rule, ids)}`;
      return undecidable(message + hint, {
        level: 'warn',
        file: CONFIG,
        fix: hint ? 'Correct or remove it.' : 'Remove it.',
      });
    });
}
