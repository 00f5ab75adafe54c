// A file on which a sensitive rule has a finding holds a secret, and no other rule may show its values.
import type { Facts } from '../logic/context.ts';
import { remember } from '../memo.ts';
import { parentOf, resolve, within } from '../paths.ts';
import { aliasesOf, rulesFor } from './cover.ts';
import { factsAt } from './facts.ts';
import { fileFaults } from './file.ts';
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

/** Whether `load` has read such a file through these facts. */
export function loadedSecret(run: Run, { loaded = [] }: Facts): boolean {
  return loaded.some((path) => remember(run.known, `secret ${path}`, () => holdsSecret(run, { path })));
}
