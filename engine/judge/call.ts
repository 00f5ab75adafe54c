import type { Command, Effect, Unreadable } from '../effects.ts';
import { within } from '../paths.ts';
import { type Finding, undecidable } from '../report.ts';
import type { Rule } from '../rules/standard.ts';
import { familyOf } from '../shell/programs/names.ts';
import { folderWorkedIn, rewritesSources } from '../shell/programs/work.ts';
import { type Selection, selectCommand, wordsOf } from '../shell/select.ts';
import { shorten } from '../wording.ts';
import { rulesAt, rulesMatching } from './cover.ts';
import { DEFERRED_FACTS, factsAt } from './facts.ts';
import { type Found, untold } from './fault.ts';
import { sharedFault } from './file.ts';
import { findingsOf } from './findings.ts';
import { mentionIn } from './foreign.ts';
import { judgePathEffect } from './paths.ts';
import { applyRule, faultsOf } from './rule.ts';
import type { Run, Setting } from './run.ts';
import { holdsSecret } from './secrets.ts';
import type { CallSubject } from './subject.ts';
import { copyAt } from './worktree.ts';

/** Whether the command is surely the one that a rule's words name. */
export function isCommand(
  { root, world }: Pick<Setting, 'root' | 'world'>,
  selector: string,
  command: Command,
): boolean {
  const selection = selectCommand(selector, command, root, world);
  return selection !== undefined && !selection.doubt;
}

/** The copy of the project in which the command's success would show that the selector's command passes, if any. */
export function provenIn(
  setting: Pick<Setting, 'root' | 'world'>,
  selector: string,
  command: Command,
): string | undefined {
  const asksForHelp =
    command.args.at(-1) === '-h' || command.args.some((word) => word === '--help' || word === '--version');
  const folder = !asksForHelp && isCommand(setting, selector, command) && folderWorkedIn(command);
  if (typeof folder !== 'string') return undefined;
  const root = copyAt(setting.world.files, setting.root, folder);
  return within(root, folder) === undefined ? undefined : root;
}

/** The last command with its wrappers. What it writes itself, as in `npm test > log`, is no edit after it. */
export const lastStatement = (commands: readonly Command[]): Command[] =>
  commands.slice(commands.findLastIndex(({ text }) => text !== commands.at(-1)?.text) + 1);

export const editsProject = (root: string, effect: Effect): boolean =>
  'path' in effect && effect.kind !== 'read' && within(root, effect.path) !== undefined;

/** The rules that could be about a command, going by its program and by the words that it holds. */
function candidatesFor(run: Run, command: Command): Rule[] {
  const { programs } = run.standard;
  const { program } = command;
  const names = typeof program === 'string' ? ['*', program, familyOf(program)] : Object.keys(programs);
  const filed = [...new Set(names)].flatMap((name) => (Object.hasOwn(programs, name) && programs[name]) || []);
  if (filed.length === 0) return [];
  const words = wordsOf(command);
  return rulesAt(
    run,
    filed.filter(({ word }) => !word || !words || words.includes(word)).map(({ rule }) => rule),
  );
}

function selectionOf({ root, world }: Run, rule: Rule, command: Command): Selection | undefined {
  const selections = rule.selectors.flatMap((selector) => selectCommand(selector, command, root, world) ?? []);
  return selections.find(({ doubt }) => !doubt) ?? selections[0];
}

/** `sinceEdit` holds the line's commands after its last edit so far, and is undefined if there has been none. */
function judgeCommand(run: Run, command: Command, sinceEdit: ReadonlySet<Command> | undefined): Finding[] {
  const candidates = candidatesFor(run, command);
  if (candidates.length === 0) return [];
  const found: Found[] = [];
  const stored = factsAt(run, '');
  const passedSinceEdit = (selector: string) => {
    const root = typeof command.cwd === 'string' ? copyAt(run.world.files, run.root, command.cwd) : run.root;
    for (let earlier = command.needs; earlier; earlier = earlier.needs) {
      if ((sinceEdit?.has(earlier) ?? true) && provenIn(run, selector, earlier) === root) return true;
    }
    return sinceEdit ? false : (run.passedSinceEdit?.(selector, root) ?? stored.passedSinceEdit(selector));
  };
  // An earlier step could change the very files that a required rule reads.
  const unsettled = undecidable(
    `"${shorten(command.follows ?? '')}" comes first in this line and could change the files`,
    { fix: 'Run it on its own.' },
  );
  const now = command.follows === undefined ? run : { ...run, against: () => [unsettled] };

  for (const rule of candidates) {
    const selection = selectionOf(run, rule, command);
    if (!selection) continue;
    const where = { subject: shorten(command.text, 200) };
    applyRule(
      now,
      rule,
      { value: selection.view, doubt: selection.doubt, facts: { ...stored, passedSinceEdit }, where },
      found,
    );
  }
  return findingsOf(run, found);
}

function judgeUnreadable(run: Run, { cause, fix, foreign }: Unreadable): Finding[] {
  if (foreign === undefined) return [undecidable(cause, { fix })];
  const mentions = run.standard.rules
    .map((rule) => ({ rule, word: mentionIn(foreign, rule) }))
    .filter(({ word }) => word);
  const fault = untold(
    `${cause}, and this line mentions ${[...new Set(mentions.map(({ word }) => word))].join(', ')}`,
    {},
    fix ?? '',
  );
  const target = { value: null, facts: DEFERRED_FACTS, where: {} };
  return findingsOf(
    run,
    sharedFault(
      run,
      mentions.map(({ rule }) => rule),
      target,
      fault,
    ),
  );
}

/** Each rule sees the tool under the first name that its glob matches. An exclusion of any name holds for all. */
function judgeTool(run: Run, { name, aliases = [], input }: NonNullable<CallSubject['tool']>): Finding[] {
  const matching = (names: readonly string[]) => rulesMatching(run, run.standard.groups.tool, names, {});
  const left = new Set(matching([name, ...aliases]));
  if (left.size === 0) return [];
  const found = [name, ...aliases].flatMap((tool) => {
    const rules = matching([tool]).filter((rule) => left.delete(rule));
    return faultsOf(run, rules, { value: { tool, input }, facts: factsAt(run, ''), where: { subject: name } });
  });
  return findingsOf(run, found);
}

function judgeEffects(run: Run, { tool, effects }: CallSubject): Finding[] {
  const commands: Command[] = [];
  let sinceEdit: Set<Command> | undefined;
  const findings = effects.flatMap((effect) => {
    if (effect.kind === 'unreadable') return judgeUnreadable(run, effect);
    if (effect.kind === 'command') {
      commands.push(effect);
      sinceEdit?.add(effect);
      const own = judgeCommand(run, effect, sinceEdit);
      if (run.standard.watched.length > 0 && rewritesSources(effect)) sinceEdit = new Set(lastStatement(commands));
      return own;
    }
    if (editsProject(run.root, effect)) sinceEdit = new Set(lastStatement(commands));
    return judgePathEffect(run, effect);
  });
  return tool ? [...judgeTool(run, tool), ...findings] : findings;
}

/** Findings quote the line, so they are worded again if it holds what a sensitive rule would find in a file. */
export function judgeCall(run: Run, call: CallSubject): Finding[] {
  const findings = judgeEffects(run, call);
  const lines =
    findings.length === 0 ? [] : call.effects.flatMap((effect) => (effect.kind === 'command' ? effect.text : []));
  const hasSecret = lines.length > 0 && holdsSecret(run, { path: 'command-line', content: lines.join('\n') });
  return hasSecret ? judgeEffects({ ...run, discreet: true }, call) : findings;
}
