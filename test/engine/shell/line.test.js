import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commandsOf, effectsOf, lastCommand, ROOT, show, words } from './world.js';

const run = (line) => commandsOf(line).map((command) => words(command).join(' '));

describe('commands', () => {
  test.each([
    'a; x y',
    'a && x y || b',
    'a | x y &',
    '(x y)',
    '! time x y',
    'if a; then b; elif c; then d; else x y; fi',
    'case $1 in a) x y;; esac',
    'while a; do x y; done',
    'for ((i = 0; i < 3; i++)); do x y; done',
    'f() { x "$1"; }; f y',
    'coproc x y',
    'echo "$(x y)"',
    'echo `echo \\`x y\\``',
    'a=$(x y)',
    'a=(1 "$(x y)")',
    'a[$(x y)]=1',
    'echo ${a:-$(x y)}',
    'echo ${a/b/$(x y)}',
    'echo ${a:$(x y)}',
    'echo $((1 + $(x y)))',
    'echo {a,$(x y)}',
    '[[ -n $(x y) ]]',
    'case $(x y) in a) ;; esac',
    'diff <(x y) b',
    'a > "$(x y)"',
    'cat <<E\n$(x y)\nE',
    '/usr/bin/x y',
    '"$BIN/x" y',
    '$(which x) y',
    '$SUDO x y',
    "\\x 'y'",
    "$'\\x78' y",
    '{x,y}',
    'c="x y"; $c',
    'c=(x y); "${c[@]}"',
    'sudo -u root -E env A=1 timeout -s KILL 5 nice -n 1 nohup x y',
    'command x y',
    'exec x y',
    'flock /tmp/lock -c "x y"',
    'watch -n 1 x y',
    'bash -euo pipefail -c "x y"',
    'sh -c \'x "$1"\' sh y',
    'bash -c "cd $DIR && x y"',
    'eval "x" y',
    "trap 'x y' EXIT",
    'bash <<< "x y"',
    "sh <<'E'\nx y\nE",
    'echo x y | sh',
    'bash <(echo x y)',
    'echo "x y" > s.sh && bash s.sh',
    'echo y | xargs x',
    'echo y | xargs -I{} sh -c "x {}"',
    'echo y | while read -r a; do x "$a"; done',
    'find . -maxdepth 0 -exec x y \\;',
    'npx -y x@1.2 y',
    'npm exec -- x y',
    'pnpm --filter web exec x y',
    'pnpm dlx @scope/x@latest y',
    'uv run --with z x y',
    'python3.12 -u -m x y',
    'node --import tsx tools/x y',
    'bash -x scripts/x y',
    'git submodule foreach "x y"',
    'node node_modules/hardgate/dist/hardgate.cjs run posts -- x y',
  ])('%j runs x y', (line) => expect(run(line)).toContain('x y'));

  test.each([
    'echo x y',
    "echo '$(x y)'",
    'a # ; x y',
    "cat <<'E'\n$(x y)\nx y\nE",
    'git commit -m "x y"',
    'command -v x y',
    'bash -n -c "x y"',
    'f() { x y; }',
    'node -e x y',
    'ssh host x y',
  ])('%j does not', (line) => expect(run(line)).not.toContain('x y'));

  test('a package manager runs an installed program by its name', () => {
    expect(run('pnpm vitest run; pnpm build')).toEqual(['pnpm vitest run', 'vitest run', 'pnpm build']);
  });
});

describe('words', () => {
  test.each([
    ['x "a b" c\\ d \'\' ~ ~/a "~" of=~/a', ['a b', 'c d', '', '/home/me', '/home/me/a', '~', 'of=/home/me/a']],
    ['x a{1,2{b,c}} {08..10} {a} {}', ['a1', 'a2b', 'a2c', '08', '09', '10', '{a}', '{}']],
    ['x *.txt "*.txt" */*.js [!a].txt none* .e*', ['a.txt', 'b.txt', '*.txt', 'src/one.js', 'b.txt', 'none*', '.env']],
    ['x src/**/*.js', ['src/one.js', 'src/lib/two.js']],
    ['touch c.txt; rm a.txt; x *.txt', ['b.txt', 'c.txt']],
    ['a="1 2"; e=; x $a "$a" $e', ['1', '2', '1 2']],
    ['a=d/f.tar.gz; x ${a%.*} ${a%%.*} ${a##*/} ${a/f/g} ${a:0:1}', ['d/f.tar', 'd/f', 'f.tar.gz', 'd/g.tar.gz', 'd']],
    ['a=; x ${a:-d} ${b:-d} ${TMPDIR:-/x}', ['d', '?', '/tmp']],
    ['a=1; a+=2; (a=3); a=4 true; echo | a=5; x $a', ['12']],
    ['a=1; f() { local a=2; }; f; x $a', ['1']],
    ['set -- 1 "2 3"; shift; x "$@"', ['2 3']],
    ['a=1; export b=2; bash -c \'x "$a" $b\'', ['?', '2']],
    ['a=1; read a; x "$a"', ['?']],
    ['x "dist/$a.js"', ['dist/?.js']],
    ['x "$(basename src/one.js .js)" "$(dirname src/one.js)" "$(git branch --show-current)"', ['one', 'src', 'main']],
    ['x "$(cat .env)"', ['?']],
    ['x $(find src -name "*.js")', ['src/lib/two.js', 'src/one.js']],
  ])('%j', (line, args) => expect(words(lastCommand(line)).slice(1)).toEqual(args));

  test.each([
    ['for a in 1 2; do x $a; done', ['1', '2']],
    ['a=1; if t; then a=2; fi; x $a', ['1', '2']],
    ['a=1; if t; then a=2; else a=3; fi; x $a', ['2', '3']],
    ['a=1; if t; then a=2; exit; fi; x $a', ['1']],
    ['a=1; t && a=2; x $a', ['1', '2']],
    ['a=1; t || a=2; x $a', ['1', '2']],
    ['a=1; while t; do x $a; a=2; done', ['1', '2']],
    ['a=1; while t; do x $a; a=${a}1; done', ['1', '11', '?']],
    ['a=0; for b in 1 2; do a=$b; t && break; done; x $a', ['0', '1', '2']],
  ])('each value that may be left is tried: %j', (line, values) => {
    const seen = commandsOf(line).flatMap((command) => (command.program === 'x' ? show(command.args[0]) : []));
    expect([...new Set(seen)].sort()).toEqual(values);
  });
});

test.each([
  ['cd src && a; x', ['src']],
  ['cd src; cd lib; cd -; x', ['src']],
  ['(cd src); cd docs | a; bash -c "cd src"; x', [ROOT]],
  ['pushd src; pushd lib; popd; x', ['src']],
  ['mkdir -p new && cd new; x', ['new']],
  ['cd new && x', ['new']],
  ['cd new; x', [ROOT, 'new']],
  ['cd new || exit 1; x', ['new']],
  ['set -e; cd new; x', ['new']],
  ['a && cd src; x', [ROOT, 'src']],
  ['if cd new; then x; fi', ['new']],
  ['cd "$DIR" && x', ['?']],
  ['cd && x', ['/home/me']],
  ['cd src; cd "$(git rev-parse --show-toplevel)"; x', [ROOT]],
  ['env -C src x', ['src']],
  ['git -C src -C lib x', ['src/lib']],
])('the working folder: %j', (line, folders) => {
  const found = commandsOf(line).filter((command) => command.program === 'x' || command.args.at(-1) === 'x');
  expect([...new Set(found.filter(({ program }) => program !== 'env').map(({ cwd }) => show(cwd)))]).toEqual(folders);
});

test.each([
  ['git commit', 'main'],
  ['git switch -c topic && git commit', 'topic'],
  ['git checkout -b topic\ncd src\ngit commit', 'topic'],
  ['git checkout docs && git commit', 'docs'],
  ['git checkout a.txt && git commit', 'main'],
  ['git checkout topic -- src && git commit', 'main'],
  ['git checkout -b docs\ngit commit', '?'],
  ['git checkout -b docs && git commit', 'docs'],
  ['git checkout -b docs || git checkout docs; git commit', 'docs'],
  ['git branch -D docs; git checkout -b docs; git commit', 'docs'],
  ['git switch docs; git commit', 'docs'],
  ['git switch absent; git commit', '?'],
  ['git fetch; git switch fetched; git commit', 'fetched'],
  ['gh pr checkout 12 && git commit', '‹branch›'],
  ['cd /tmp && git init -b topic && git commit', 'topic'],
  ['git init -b topic && git commit', 'main'],
  ['git switch topic || git switch -c topic; git commit', 'topic'],
  ['a && git switch topic; git commit', '?'],
  ['git switch - && git commit', '?'],
  ['git switch topic && git -C ../tree commit', 'side'],
  ['git worktree add -b topic ../new && cd ../new && git commit', 'topic'],
  ['cd /tmp && git commit', '?'],
  ['cd /tmp && git --git-dir=/home/me/app/.git commit', 'main'],
  ['git --git-dir .git/worktrees/tree commit', 'side'],
  ['GIT_DIR=../tree/.git git commit', 'side'],
  ['GIT_DIR=../tree/.git git status; git commit', 'main'],
  ['export GIT_DIR="$d"; git commit', '?'],
  ['git --git-dir=../tree/.git switch topic && git commit', 'main'],
  ['git --git-dir=../tree/.git switch topic && git -C ../tree commit', 'topic'],
])('the branch: %j', (line, branch) => expect(show(lastCommand(line).branch())).toBe(branch));

describe('order', () => {
  const x = (line) => commandsOf(line).findLast((command) => command.program === 'x');

  test.each([
    ['cd src && ls | grep a && git status && sudo x > log', undefined],
    ['npx hardgate check && x', undefined],
    ['node stamp.js && x', 'node stamp.js'],
    ['echo a > b; x', 'echo a > b'],
    ['echo a > "$b"; x', 'echo a > "$b"'],
    ['eval "$A"; x', 'eval "$A"'],
    ['x "$(make)"', 'make'],
    ['while true; do x; done', 'x'],
    ['awk \'{ print > "b" }\' a.txt; x', 'awk \'{ print > "b" }\' a.txt'],
    ['helm template app . | x', undefined],
    ['kubectl config current-context && kustomize build k8s | envsubst | x', undefined],
    ['kubectl get pods -n build -o wide; x', undefined],
    ['kubectl exec p -- sh --dry-run=client; x', 'kubectl exec p -- sh --dry-run=client'],
    ['kustomize build -o out k8s; x', 'kustomize build -o out k8s'],
    ['kubectl config use-context prod; x', 'kubectl config use-context prod'],
  ])('follows: %j', (line, follows) => expect(x(line).follows).toBe(follows));

  test.each([
    ['x', true],
    ['a; cd src && timeout 9 x && b', true],
    ['set -o pipefail; x | tail', true],
    ['set -e; x; a', true],
    ['x | tail', false],
    ['x || true', false],
    ['a || x', false],
    ['x; a', false],
    ['x &', false],
    ['! x', false],
    ['echo "$(x)"', false],
    ['if x; then a; fi', false],
    ['a && exit 0; x', false],
    ['set -e; (x; a) && b', false],
    ['set -e; x; set +e; a', true],
  ])('decisive: %j', (line, decisive) => expect(x(line).decisive).toBe(decisive));

  test.each([
    ['a && x', 'a'],
    ['a && b && sudo x', 'b'],
    ['if a; then x; fi', 'a'],
    ['a | b && x', 'b'],
    ['a; x', undefined],
    ['a || b && x', undefined],
    ['! a && x', undefined],
  ])('needs: %j', (line, program) => expect(x(line).needs?.program).toBe(program));

  test.each([
    ['uv run pytest && x', ['uv', 'pytest']],
    ['a && timeout 9 uv run pytest && x', ['timeout', 'uv', 'pytest', 'a']],
    ['bash check.sh && x', ['bash', 'check.sh']],
    ['uv run x', []],
  ])('needs a wrapper with what it runs: %j', (line, programs) => {
    const chain = ({ needs }) => (needs ? [needs.program, ...chain(needs)] : []);
    expect(chain(x(line))).toEqual(programs);
  });
});

describe('limits', () => {
  test.each([
    ['a\nif then (', /does not parse/],
    ['echo "a', /does not parse/],
    ['echo $(if)', /does not parse/],
    ['bash -c "if"', /does not parse/],
    ["echo $(( '$(x)' ))", /arithmetic/],
    ['f() { f; }; f', /nested/],
    [`if a; then b; ${'elif a; then b; '.repeat(5000)}fi`, /nested/],
    [`echo $a${'{'.repeat(5000)}`, /nested/],
    [`${'$('.repeat(2000)}a${')'.repeat(2000)}`, /nested|nesting/],
    [`echo ${'{a,b}'.repeat(30)}`, /braces/],
    [`a=x; ${'a=$a$a; '.repeat(40)}`, /characters/],
    ['for a in {1..999}; do for b in {1..999}; do x; done; done', /steps/],
    ['pwsh -c "npm publish"', /pwsh/],
  ])('%#: a line that cannot be followed says why', (line, cause) => {
    expect(effectsOf(line, 'unreadable')[0].cause).toMatch(cause);
  });

  test('large lines are read whole', () => {
    const body = 'some $text of `a` line\n'.repeat(50_000);
    expect(effectsOf(`cat > big <<'E'\n${body}E`, 'write')[0].content()).toBe(body);
    const appends = Array.from({ length: 5000 }, (_, index) => `echo ${index} >> log`).join(' && ');
    expect(effectsOf(appends, 'write').map((write) => write.content().split('\n').length)).toEqual([5001]);
  });

  test('no text makes it throw', async () => {
    const pieces =
      'a cd rm cp mv git find xargs bash eval sudo printf for in do done if then fi while case esac -c -exec -r ' +
      '-- * ~ .. / src $a ${a ${a[ :- % $( $(( ) )) ( { } , [ ] [[ ]] " \' ` \\ ; && || | & < > >> << <<< = # constructor';
    const piece = fc.constantFrom(...pieces.split(' '), ' ', '\n');
    const line = fc.array(fc.tuple(piece, fc.constantFrom('', ' ', ' ')), { maxLength: 12 });
    await fc.assert(
      fc.property(line, (parts) => {
        for (const effect of effectsOf(parts.flat().join(''))) {
          if (effect.kind === 'write') effect.content();
          if (effect.kind === 'command') effect.branch();
          if (effect.path !== undefined) expect(effect.path).toMatch(/^\//);
        }
      }),
      { seed: 1, numRuns: 10_000 },
    );
  });
});
