// A file on which a sensitive rule has a finding holds a secret, and no other rule may show its values.
import type { Facts } from '../logic/context.ts';
import { remember } from '../memo.ts';
import { parentOf, within } from '../paths.ts';
import { aliasesOf, rulesFor } from './cover.ts';
import { factsAt } from './facts.ts';
import { fileFaults } from './file.ts';
import { newTally, type Run } from './run.ts';
import type { FileSubject } from './subject.ts';

/** Goes by the whole standard, whichever rules are being applied. */
export function holdsSecret(run: Run, subject: Omit<FileSubject, 'rules'>): boolean {
  const whole = { ...run, standard: run.whole ?? run.standard, tally: newTally() };
  const rules = rulesFor(whole, 'files', subject.path).filter(({ sensitive }) => sensitive);
  return rules.length > 0 && fileFaults(whole, { ...subject, rules }, factsAt(run, parentOf(subject.path))).length > 0;
}

/** Whether `load` has read such a file through these facts. */
export function loadedSecret(run: Run, { loaded = [] }: Facts): boolean {
  const holds = (path: string) =>
    aliasesOf(run, path).some((alias) => {
      const name = within(run.root, alias);
      return name !== undefined && holdsSecret(run, { kind: 'file', path: name });
    });
  return loaded.some((path) => remember(run.known, `secret ${path}`, () => holds(path)));
}
