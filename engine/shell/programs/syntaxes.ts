import type { Syntax } from '../options.ts';
import { rowOf } from '../text.ts';

const COPY: Syntax = {
  values: '-t -S --target-directory --suffix',
  long: '--recursive --archive --target-directory --no-target-directory --symbolic --parents',
};
const HEAD: Syntax = { values: '-n -c --lines --bytes' };
const VIM: Syntax = { values: '-c -S -u --cmd' };
const GO_FLAGS: Syntax = { unbundled: true, eitherDashes: true };
const PACKAGE_SWITCHES = '-g -s -y -D -f --global --silent --quiet --yes --force --json --verbose --dry-run';
const GRADLE: Syntax = {
  values: '-x -p --exclude-task --project-dir --task --tests',
  attached: '-D -P',
  targets: true,
};
const MAVEN: Syntax = { values: '-f -s -P -pl --file --settings --projects', attached: '-D', targets: true };
const COMPOSE: Syntax = { values: '-f -p --file --project-name --profile --env-file --project-directory --progress' };
const MERGE: Syntax = {
  values: '-m -F -s -X --message --file --strategy --strategy-option',
  attached: '-S',
  long: '--no-verify --no-verify-signatures',
};

/** By program, or by program and subcommand. A subcommand's row is for the words after it. */
const SYNTAXES: Readonly<Record<string, Syntax>> = {
  git: { values: '-C -c --git-dir --work-tree --namespace --config-env', switches: '*' },
  'git branch': { values: '-u --set-upstream-to --sort --format --contains --points-at', long: '--delete --force' },
  'git checkout': { values: '-b -B --orphan --conflict', long: '--force --patch --detach' },
  'git clean': { values: '-e --exclude', long: '--force --dry-run --interactive --exclude' },
  'git commit': {
    values:
      '-m -F -C -c -t --message --file --author --date --fixup --squash --template --trailer --cleanup ' +
      '--reuse-message --reedit-message',
    attached: '-S -u',
    long: '--no-verify --no-verbose --amend --all --allow-empty --message',
  },
  'git init': { values: '-b --initial-branch' },
  'git log': { values: '-n -S -G --grep --author --since --until' },
  'git merge': MERGE,
  'git pull': MERGE,
  'git push': {
    values: '-o --push-option --repo --receive-pack --exec',
    long: '--force --force-with-lease --force-if-includes --mirror --delete --dry-run --no-verify --no-verbose',
  },
  'git rebase': { values: '-x -s -X --exec --onto --strategy --strategy-option', long: '--no-verify --no-verbose' },
  'git reset': { long: '--hard --help --soft --mixed --merge --keep' },
  'git restore': { values: '-s --source --conflict', long: '--staged --worktree --source --patch' },
  'git stash': { values: '-m --message', switches: '*' },
  'git switch': {
    values: '-c -C --create --force-create --orphan --conflict',
    long: '--discard-changes --detach --force --force-create --create',
  },
  'git tag': { values: '-m -F -u --message --file --sort --format --contains --points-at' },
  'git worktree': { values: '-b -B --reason' },

  npm: {
    values: '-w -C --workspace --prefix --tag --access --otp --registry --loglevel --cache --userconfig --omit',
    switches: `${PACKAGE_SWITCHES} --workspaces --if-present --ignore-scripts`,
  },
  pnpm: {
    values: '-C -F --dir --filter --tag --access --otp --registry --reporter --loglevel',
    switches: `${PACKAGE_SWITCHES} -r -w --recursive --workspace-root --parallel --if-present`,
  },
  yarn: { values: '--cwd --tag --access --otp --registry', switches: PACKAGE_SWITCHES },
  bun: { values: '-F --cwd --filter --tag', switches: PACKAGE_SWITCHES },
  pip: { values: '-r -c -e -i -t --requirement --constraint --editable --index-url --target' },
  cargo: { values: '-p -j -Z --package --manifest-path --features --target --registry --config' },
  docker: { values: '-H -c -l --host --context --config --log-level', switches: '*' },
  'docker compose': COMPOSE,
  'docker-compose': COMPOSE,
  gh: { values: '-R -t -b -F -B -H --repo --title --body --body-file --base --head --json --jq' },
  kubectl: { values: '-n -f -l -o -c --namespace --context --kubeconfig --filename --selector --output --container' },
  helm: { values: '-n -f --namespace --kube-context --kubeconfig --values --set --version' },
  make: { values: '-C -f -I --directory --file', attached: '-j', targets: true },
  gradle: GRADLE,
  gradlew: GRADLE,
  mvn: MAVEN,
  mvnw: MAVEN,
  rake: { values: '-C -f', targets: true },
  hardgate: { values: '--format --rule --log --timeout --host --pack --changed --shard -c', switches: '*' },
  terraform: GO_FLAGS,
  tofu: GO_FLAGS,
  go: GO_FLAGS,
  java: { unbundled: true },
  openssl: { unbundled: true, values: '-in -out -keyout' },
  find: {
    unbundled: true,
    implied: '.',
    values:
      '-name -iname -path -ipath -wholename -regex -iregex -lname -type -xtype -maxdepth -mindepth -mtime -mmin ' +
      '-atime -amin -ctime -cmin -newer -newermt -anewer -cnewer -size -perm -user -group -uid -gid -links -inum ' +
      '-samefile -fstype -printf -regextype -fprint -fprint0 -fprintf -fls',
  },

  rm: { long: '--recursive --force --dir --no-preserve-root' },
  cp: COPY,
  mv: COPY,
  ln: COPY,
  install: { values: '-t -S -m -o -g --target-directory --suffix --mode --owner --group' },
  rsync: { values: '-e -f --rsh --exclude --include --filter --exclude-from --include-from --files-from --chmod' },
  scp: { values: '-i -P -o -F -J -l -c' },
  mkdir: { values: '-m --mode' },
  mktemp: { values: '-p --suffix' },
  mkfs: { values: '-t -L -b -n' },
  touch: { values: '-d -r -t --date --reference' },
  truncate: { values: '-s -r --size --reference' },
  shred: { values: '-n -s --iterations --size' },
  head: HEAD,
  tail: HEAD,
  cut: { values: '-d -f -c -b --delimiter --fields' },
  sort: { values: '-o -k -t -S -T --output --key --field-separator', long: '--output' },
  uniq: { values: '-f -s -w' },
  diff: { values: '-x -I -U --exclude --label' },
  base64: { values: '-w -o --wrap' },
  xxd: { values: '-l -s -c -g' },
  grep: {
    values:
      '-e -f -m -A -B -C -d --regexp --file --max-count --include --exclude --exclude-dir --context ' +
      '--after-context --before-context',
  },
  rg: {
    values:
      '-e -f -g -t -T -m -A -B -C -r -j -M --regexp --file --glob --iglob --type --type-not --replace --context ' +
      '--after-context --before-context --color --colors --encoding --engine --ignore-file --max-columns --max-count ' +
      '--max-depth --max-filesize --sort --sortr --threads --type-add -d -E',
  },
  sed: { values: '-e -f -l --expression --file', attached: '-i', long: '--in-place --expression --file' },
  awk: { values: '-F -v -f -i --file --include' },
  perl: { values: '-e -E', attached: '-i -M -m -I -F' },
  ruby: { values: '-e -r -I', attached: '-i -F' },
  jq: { values: '-f -L --from-file --indent', pairs: '--arg --argjson --slurpfile --rawfile' },
  yq: { values: '-o -p -I --output-format --input-format --from-file' },
  curl: {
    values:
      '-o -d -F -T -H -X -u -A -e -b -c -D -K -m -w -x --output --output-dir --data --data-binary --data-raw ' +
      '--data-urlencode --json --form --upload-file --header --request --user --cookie-jar --dump-header ' +
      '--max-time --retry --write-out',
  },
  wget: { values: '-O -o -P -T -t --output-document --output-file --directory-prefix --post-file' },
  tar: { values: '-f -C -T -X --file --directory --exclude' },
  unzip: { values: '-d -P' },
  'json.tool': { values: '--indent' },
  ex: VIM,
  vi: VIM,
  vim: VIM,
  nvim: VIM,
  patch: { values: '-i -o -p -d --input --output' },
  read: { values: '-a -d -i -n -N -p -t -u' },
  xargs: {
    values: '-I -J -n -L -P -d -E -s -a --max-args --max-procs --delimiter --arg-file',
    attached: '-i -l -e',
  },
};

export const syntaxOf = (name: string): Syntax => rowOf(SYNTAXES, name) ?? {};

/** The syntax of the words after a subcommand. One with no row has its program's options, and may have others. */
export function syntaxAfter(program: string, subcommand: string | undefined): Syntax {
  const syntax = rowOf(SYNTAXES, `${program} ${subcommand}`);
  if (syntax) return syntax;
  const inherited = program === 'git' ? {} : syntaxOf(program);
  return inherited.switches === '*' ? { ...inherited, switches: undefined } : inherited;
}

const ALIASES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  npm: {
    i: 'install',
    in: 'install',
    ins: 'install',
    inst: 'install',
    insta: 'install',
    instal: 'install',
    isntall: 'install',
    it: 'install',
    'install-test': 'install',
    add: 'install',
    'clean-install': 'ci',
    un: 'uninstall',
    rm: 'uninstall',
    r: 'uninstall',
    remove: 'uninstall',
    up: 'update',
    upgrade: 'update',
    t: 'test',
    tst: 'test',
    x: 'exec',
    'run-script': 'run',
    pub: 'publish',
    publ: 'publish',
    publi: 'publish',
    publis: 'publish',
  },
  pnpm: { i: 'install', rm: 'remove', un: 'remove', uninstall: 'remove', up: 'update', t: 'test', 'run-script': 'run' },
  bun: { i: 'install', a: 'add', rm: 'remove' },
  cargo: { b: 'build', c: 'check', r: 'run', t: 'test' },
  git: { stage: 'add' },
  helm: { delete: 'uninstall', del: 'uninstall', un: 'uninstall' },
};

export const subcommandNamed = (program: string, word: string): string =>
  rowOf(rowOf(ALIASES, program) ?? {}, word) ?? word;
