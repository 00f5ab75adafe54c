// What it means that a command runs after a refusal.
import { familyOf, programOf } from '../shell/programs/names.ts';
import { isReadOnly } from '../shell/programs/read-only.ts';
import { isKnown, listed, rowOf, type Text } from '../shell/text.ts';
import { type Context, noteEscape } from './context.ts';
import { keyOf, textAt } from './site.ts';
import { byTruth, type State, withStatus } from './state.ts';
import { spelling } from './values.ts';

/** A step that is `ordinary` counts only if it also runs after a pass. Otherwise it is how the failure is handled. */
export type Weight = 'harmless' | 'ordinary' | 'shipping';

/** Printing, logging and clean-up, which are taken to succeed. */
const QUIET =
  'echo printf cat tee head tail sort uniq wc cut tr column fold nl ts date sleep logger tput clear basename dirname ' +
  'pwd realpath mktemp mkdir touch rm rmdir unlink chmod sed sync popd umask ulimit alias hash seq';

/** Programs that only look, and whose status is an answer. */
const LOOKING =
  'grep rg awk jq yq diff cmp read mapfile readarray getopts which kill pkill find less more id whoami uname hostname ' +
  'eslint prettier biome tsc shellcheck actionlint ruff flake8 mypy pytest jest vitest lint-staged commitlint';

const LOOKING_SUBCOMMANDS: Readonly<Record<string, string>> = {
  git: 'status diff log show rev-parse describe ls-files branch stash fetch config restore worktree',
  npm: 'ci install audit',
  pnpm: 'install audit',
  yarn: 'install audit',
  pip: 'install',
  go: 'vet',
  cargo: 'clippy fmt',
  docker: 'rm stop kill logout down compose',
  hardgate: 'init lock',
};

const named = (names: string) => new RegExp(`(?:^|[^a-z])(?:${names})(?![a-z])`, 'i');
const SHIPPING =
  'publish|deploy|release|ship|push|upload|promote|rollout|sync|apply|upgrade|rsync|scp|pages|goreleaser';
const DEPLOYERS = 'vercel|netlify|wrangler|surge|flyctl|twine';
const CHECKING = 'tests?|lint|typecheck|checks?|clean|cleanup|teardown|checkout|setup|cache|download';
const REPORTING =
  'logs?|reports?|reporter|sarif|junit|summary|artifacts?|coverage|codecov|results?|notify|notification|slack|' +
  'discord|webhook|comment|annotate|reviewdog|github-script|dry-run';

/** Judges by its name a program, script, task or action whose inside is not known. `written` is the whole call. */
export function weightOfName(name: string, written: string): Weight {
  if (named(REPORTING).test(name) || /--dry-?run\b/.test(written)) return 'harmless';
  if (named(`${SHIPPING}|${DEPLOYERS}`).test(name)) return 'shipping';
  return named(CHECKING).test(name) || named(REPORTING).test(written) ? 'harmless' : 'ordinary';
}

/** Programs whose operands are files or addresses, and say nothing of what is done. */
const NO_SUBCOMMAND = 'cp mv ln tar zip curl wget rsync scp';

function weightOf(program: string, args: readonly Text[], written: string): Weight {
  const operands = args.filter(isKnown).filter((word) => /^[\w@][\w:@-]*$/.test(word));
  const looks = listed(rowOf(LOOKING_SUBCOMMANDS, program), operands[0]) && !operands.includes('push');
  if (looks || listed(LOOKING, program) || isReadOnly(program, args)) return 'harmless';
  const subcommands = listed(NO_SUBCOMMAND, program) ? [] : operands.slice(0, 2);
  // What a command is called outranks what it is given: `publish report` publishes.
  if (weightOfName(program, written) === 'shipping') return 'shipping';
  const isUpload = program === 'aws' && operands[0] === 's3' && !named(REPORTING).test(written);
  return isUpload ? 'shipping' : weightOfName([program, ...subcommands].join(' '), written);
}

/** Notes that the step at hand runs, and gives its success and its failure. */
export function takeStep(weight: Weight, state: State, context: Context): State[] {
  if (weight === 'harmless') return byTruth(state, undefined);
  const { notes, site, trapped } = context;
  const { refusal } = state;
  if (weight === 'shipping') notes.shipping.push(site);
  if (refusal) noteEscape(context, { refusal, step: site, mayBeHandler: weight === 'ordinary' });
  else if (state.passed && trapped === undefined) notes.onPass.add(keyOf(site));
  return [withStatus(state, 0), { ...withStatus(state, 1), passed: false }];
}

export const isQuiet = (program: Text): boolean => isKnown(program) && listed(QUIET, familyOf(program));

export function weightOfCommand([first = '', ...args]: readonly Text[], { site }: Context): Weight {
  const program = programOf(first);
  if (isQuiet(program)) return 'harmless';
  return weightOf(isKnown(program) ? familyOf(program) : spelling(program), args, textAt(site));
}

/** A command that is not followed any further. */
export const runOpaque = (words: readonly Text[], state: State, context: Context): State[] =>
  isQuiet(programOf(words[0] ?? ''))
    ? [withStatus(state, 0)]
    : takeStep(weightOfCommand(words, context), state, context);
