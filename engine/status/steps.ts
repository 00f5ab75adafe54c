// What it means that a command runs after a refusal.
import { familyOf, programOf } from '../shell/programs/names.ts';
import { isReadOnly } from '../shell/programs/read-only.ts';
import { isKnown, listed, rowOf, type Text } from '../shell/text.ts';
import { type Context, noteEscape } from './context.ts';
import { keyOf } from './site.ts';
import { byTruth, type State, withStatus } from './state.ts';
import { spelling } from './values.ts';

/**
 * A `quiet` step is taken to succeed, and a `question` has an answer for a status. Neither counts, nor does a
 * `harmless` one. An `ordinary` step counts if it also runs after a pass: otherwise it is how the failure is handled.
 */
export type Weight = 'quiet' | 'question' | 'harmless' | 'ordinary' | 'shipping';

const PROGRAMS: readonly (readonly [Weight, string])[] = [
  ['quiet', 'echo printf cat tee head tail sort uniq wc cut tr column fold nl ts sed date sleep logger tput clear'],
  ['quiet', 'basename dirname pwd realpath mktemp mkdir touch rm rmdir unlink chmod sync umask ulimit alias hash seq'],
  ['question', 'grep rg awk jq yq diff cmp which kill pkill less more id whoami uname hostname'],
  ['harmless', 'eslint markdownlint stylelint prettier biome tsc shellcheck actionlint yamllint ruff flake8 mypy'],
  ['harmless', 'pytest jest vitest mocha commitlint'],
  ['shipping', 'surge gh-pages goreleaser'],
];

/** Subcommands whose weight their name does not tell. */
const SUBCOMMANDS: Readonly<Record<string, Partial<Record<Weight, string>>>> = {
  git: {
    question: 'status diff log show rev-parse describe ls-files branch',
    harmless: 'stash fetch restore worktree',
  },
  npm: { harmless: 'ci install audit' },
  pnpm: { harmless: 'install audit' },
  yarn: { harmless: 'install audit' },
  pip: { harmless: 'install' },
  go: { harmless: 'vet' },
  cargo: { harmless: 'clippy fmt' },
  dotnet: { ordinary: 'publish' },
  docker: { harmless: 'rm stop kill logout' },
  hardgate: { harmless: 'init lock' },
  kubectl: { shipping: 'apply rollout set' },
  helm: { shipping: 'install upgrade' },
  terraform: { shipping: 'apply' },
  tofu: { shipping: 'apply' },
  pulumi: { shipping: 'up' },
};

/** Programs whose operands are files or addresses, and say nothing of what is done. */
const COPIERS = 'cp mv ln tar zip curl wget rsync scp';
const UPLOAD =
  /^(?:(?:rsync|scp) .*:\S*|(?:aws|gsutil|gcloud) .* (?:s3|gs):\S*(?: -.*)?|vercel.* --prod.*|docker .* --push(?: .*)?)$/;

const named = (names: string, text: string) => new RegExp(`(?:^|[^a-z])(?:${names})(?![a-z])`, 'i').test(text);
const SHIPPING =
  'publish|deploy|ship|push|upload|promote|gh-pages|goreleaser|wrangler-action|vercel-action|changesets/action';
const PREPARING = 'build|notes|prepare|draft|drafter|check|test';
const CHECKING = 'tests?|lint|typecheck|checks?|validate|verify|clean|cleanup|teardown|down|checkout|setup|cache';
const REPORTING =
  'logs?|reports?|reporter|sarif|junit|summary|artifacts?|coverage|codecov|results?|notify|notification|slack|' +
  'discord|webhook|comment|annotate|reviewdog|github-script';

/** Judges by its name a program, script, task or action whose inside is not known. `given` is what it is told. */
export function weightOfName(name: string, given = ''): Weight {
  if (named(REPORTING, name) || /^(?:test|lint):/.test(name) || named('dry-?run', `${name} ${given}`))
    return 'harmless';
  if (named(SHIPPING, name) || (named('release', name) && !named(PREPARING, name))) return 'shipping';
  return named(CHECKING, name) || named(REPORTING, given) ? 'harmless' : 'ordinary';
}

export function weightOfCommand([first = '', ...args]: readonly Text[]): Weight {
  const program = familyOf(spelling(programOf(first)));
  const given = args.map(spelling).join(' ');
  const [listedWeight] = PROGRAMS.find(([, names]) => listed(names, program)) ?? [];
  if (listedWeight) return listedWeight;
  if (isReadOnly(program, args)) return 'question';
  if (UPLOAD.test(`${program} ${given}`)) return weightOfName('upload', given);

  const operands = listed(COPIERS, program) ? [] : args.filter(isKnown).filter((word) => /^\w[\w:-]*$/.test(word));
  const row = Object.entries(rowOf(SUBCOMMANDS, program) ?? {}) as [Weight, string][];
  const [weight] = row.find(([, names]) => listed(names, operands[0])) ?? [];
  if (weight) return weight === 'shipping' ? weightOfName('deploy', given) : weight;
  // The first word that tells anything decides: `npm publish report` publishes.
  const telling = [program, ...operands.slice(0, 2)].find((name) => weightOfName(name) !== 'ordinary');
  return weightOfName(telling ?? program, given);
}

export const counts = (weight: Weight): boolean => weight === 'ordinary' || weight === 'shipping';

/** Notes that the step at hand runs, and gives the ways that it can end. */
export function takeStep(weight: Weight, state: State, context: Context): State[] {
  if (weight === 'quiet' || weight === 'question') return byTruth(state, weight === 'quiet' || undefined);
  const { notes, site, trapped } = context;
  const { refusal } = state;
  if (weight === 'shipping') notes.shipping.set(keyOf(site), site);
  if (refusal && counts(weight)) noteEscape(context, { refusal, step: site, mayBeHandler: weight === 'ordinary' });
  if (!refusal && state.passed && trapped === undefined) notes.onPass.add(keyOf(site));
  const shipped = state.shipped ?? (weight === 'shipping' && !state.passed && !refusal ? site : undefined);
  return [
    { ...withStatus(state, 0), shipped },
    { ...withStatus(state, 1), passed: false },
  ];
}

/** A command that is not followed any further. */
export const runOpaque = (words: readonly Text[], state: State, context: Context): State[] =>
  takeStep(weightOfCommand(words), state, context);
