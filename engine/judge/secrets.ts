// A file on which a sensitive rule has a finding holds a secret, and no other rule may show its values.
import type { Facts } from '../logic/context.ts';
import { parentOf, resolve, within } from '../paths.ts';
import { aliasesOf, namesOfPath, rulesFor, rulesMatching } from './cover.ts';
import { factsAt } from './facts.ts';
import { fileFaults } from './file.ts';
import { faultsOf } from './rule.ts';
import { newTally, type Run } from './run.ts';
import type { FileSubject } from './subject.ts';

/** Goes by the whole standard, whichever rules are being applied, and by each name that links give the file. */
export function holdsSecret(run: Run, { path, content }: Pick<FileSubject, 'path' | 'content'>): boolean {
  if (run.standard.sensitive.length === 0) return false;
  const whole = { ...run, standard: run.whole ?? run.standard, tally: newTally() };
  return aliasesOf(run, resolve(run.root, path)).some((alias) => {
    const name = within(run.root, alias) ?? alias;
    const rules = rulesFor(whole, 'files', name).filter(({ sensitive }) => sensitive);
    const subject = { kind: 'file', path: name, rules, content } as const;
    return rules.length > 0 && fileFaults(whole, subject, factsAt(run, parentOf(name))).length > 0;
  });
}

/** Whether a rule keeps the agent from reading the file at an absolute path. A finding would read it out. */
export function isGuarded(run: Run, at: string): boolean {
  if (run.standard.groups.reads.length === 0) return false;
  const aside = { ...run, tally: newTally() };
  return aliasesOf(run, at).some((alias) => {
    const rules = rulesMatching(run, run.standard.groups.reads, ...namesOfPath(run, alias));
    const target = { value: { path: within(run.root, alias) || alias }, facts: factsAt(run, ''), where: {} };
    return faultsOf(aside, rules, target).some(({ rule }) => rule.level !== 'warn');
  });
}

/** Whether no finding may show what a file holds. The path is absolute, or relative to the root. */
export const isConfidential = (run: Run, file: Pick<FileSubject, 'path' | 'content'>): boolean =>
  holdsSecret(run, file) || isGuarded(run, resolve(run.root, file.path));

/** Whether `load` has read such a file through these facts. */
export function loadedSecret(run: Run, { loaded = [] }: Facts): boolean {
  return loaded.some((path) => run.known.getOrInsertComputed(`secret ${path}`, () => isConfidential(run, { path })));
}
