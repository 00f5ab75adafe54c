import type { Syntax } from '../options.ts';

/** A program that runs another, which its first operand names. Each list is names with spaces between them. */
export interface Wrapper extends Syntax {
  /** How many operands of its own come first. */
  readonly skips?: number;
  /** Options whose value is the folder to run in. */
  readonly chdir?: string;
  /** Options whose value is shell text to run. */
  readonly script?: string;
  /** The option whose value is the program to run, as `python -m`. It captures a value in the same word. */
  readonly module?: RegExp;
  /** Options with which it runs nothing that the line names. */
  readonly unless?: string;
  /** What its operands are, if not simply a command. */
  readonly takes?: 'assignments' | 'package' | 'text' | 'afterDashes';
  /** The command runs in this very shell. */
  readonly inPlace?: boolean;
  /** The command's exit status is not passed on. */
  readonly hidesStatus?: boolean;
}

const NPX: Wrapper = {
  values: '-p -c -w --package --call --workspace --prefix --registry --cache --otp --loglevel --userconfig',
  script: '-c --call',
  takes: 'package',
};
const UV: Wrapper = {
  values:
    '-p -i -f --python --with --from --spec --extra --group --project --package --directory --env-file --index ' +
    '--index-url --extra-index-url --default-index --find-links --with-requirements --with-editable --pip-args',
  chdir: '--directory',
  takes: 'package',
};
const NODE: Wrapper = {
  values: '-r -e -p --require --import --loader --eval --print --conditions --env-file --tsconfig',
  unless: '-e -p -c --eval --print --check --test --run',
};
const CONDA: Wrapper = { values: '-n -p --name --prefix --cwd', chdir: '--cwd' };
const AFTER_DASHES: Wrapper = { takes: 'afterDashes' };

export const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  sudo: {
    values: '-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir',
    chdir: '-D --chdir',
    unless: '-l -v -e --list',
    takes: 'assignments',
  },
  doas: { values: '-u -C' },
  su: { values: '-c -s -g --command --shell', script: '-c --command', takes: 'afterDashes' },
  env: {
    values: '-u -C -S -P --unset --chdir --split-string',
    chdir: '-C --chdir',
    script: '-S --split-string',
    takes: 'assignments',
  },
  'cross-env': { takes: 'assignments' },
  command: { unless: '-v -V', inPlace: true },
  builtin: { inPlace: true },
  exec: { values: '-a' },
  noglob: {},
  time: { values: '-f -o --format --output' },
  timeout: { values: '-s -k --signal --kill-after', skips: 1 },
  nice: { values: '-n --adjustment' },
  ionice: { values: '-c -n' },
  chrt: { skips: 1 },
  taskset: { skips: 1 },
  nohup: {},
  setsid: { hidesStatus: true },
  stdbuf: { values: '-i -o -e' },
  unbuffer: {},
  chronic: {},
  caffeinate: { values: '-t -w' },
  busybox: {},
  k3s: {},
  microk8s: {},
  minikube: { values: '-p --profile', takes: 'package' },
  flock: { values: '-w -E -c --timeout --command', script: '-c --command', skips: 1 },
  strace: { values: '-o -e -p -s' },
  'xvfb-run': { values: '-s -n --server-args' },
  watch: { values: '-n --interval', takes: 'text', hidesStatus: true },
  script: { values: '-c --command', script: '-c --command', skips: 1, hidesStatus: true },
  parallel: { values: '-j -n -P -I --jobs', hidesStatus: true },
  dotenv: AFTER_DASHES,
  'dotenv-cli': AFTER_DASHES,
  corepack: { takes: 'package' },
  npx: NPX,
  pnpx: NPX,
  bunx: NPX,
  uvx: UV,
  node: NODE,
  tsx: NODE,
  'ts-node': NODE,
  python: { values: '-c -m -W -X', module: /^-[bBdEiIOPqsSuv]*m(.*)/, unless: '-c' },
  ruby: { values: '-e -r -I', unless: '-e -c -i' },
  perl: { values: '-e -E', attached: '-i -M -m -I -F', unless: '-e -E -c -i' },
  php: { values: '-r -d -S', unless: '-r -l -S' },
};

/** The subcommands that run another program. */
export const RUNNERS: Readonly<Record<string, Readonly<Record<string, Wrapper>>>> = {
  npm: { exec: NPX },
  pnpm: { exec: {}, dlx: NPX },
  yarn: { exec: {}, dlx: NPX, 'workspaces foreach exec': {} },
  lerna: { exec: AFTER_DASHES },
  bun: { x: NPX },
  deno: { run: {} },
  uv: { run: UV, 'tool run': UV },
  pipx: { run: UV },
  poetry: { run: {} },
  pipenv: { run: {} },
  pdm: { run: {} },
  conda: { run: CONDA },
  micromamba: { run: CONDA },
  bundle: { exec: {} },
  direnv: { exec: { skips: 1 } },
  mise: { exec: AFTER_DASHES, x: AFTER_DASHES },
  asdf: { exec: {} },
  volta: { run: { values: '--node --npm --pnpm --yarn --env' } },
  nvm: { exec: { skips: 1 } },
  fnm: { exec: { values: '--using' } },
  op: { run: AFTER_DASHES },
  doppler: { run: AFTER_DASHES },
  'aws-vault': { exec: AFTER_DASHES },
  git: { 'submodule foreach': { takes: 'text' }, 'bisect run': { hidesStatus: true } },
  hardgate: {
    run: { values: '-c --log', script: '-c', takes: 'afterDashes' },
    wrap: { values: '-c --timeout', script: '-c', takes: 'afterDashes' },
  },
};

/** Commands that are another under an older or longer name: its first words, and how many of their own to drop. */
export const RESPELT: Readonly<
  Record<string, { readonly words: string; readonly after?: string; readonly drops?: number }>
> = {
  'docker-compose': { words: 'docker compose' },
  yarn: { words: 'yarn', after: 'workspace', drops: 2 },
};

export const SHELLS = 'bash sh zsh dash ksh ash';
export const SHELL_SYNTAX: Syntax = { values: '-o -O --rcfile --init-file' };

/** Shells whose language is not read. */
export const FOREIGN_SHELLS = 'pwsh powershell cmd fish nu csh tcsh';

/** Package managers that run an installed program when it is named in place of a subcommand. */
export const RUN_BY_NAME = 'pnpm yarn bun';
