import { expect, test } from 'vitest';
import { effectsOf, show } from './world.js';

function changes(line) {
  return effectsOf(line).flatMap((effect) => {
    if (effect.kind === 'write') return `${show(effect.path)} ${effect.partial ? '~' : '='} ${show(effect.content())}`;
    if (effect.kind === 'tree') return `${show(effect.path)}/ ${show(effect.from ?? '')}`.trim();
    return effect.kind === 'delete' ? `- ${show(effect.path)}` : [];
  });
}

// `=` is a whole write, `~` a partial one, `-` a deletion, and `/` a folder with its source.
test.each([
  ['echo a  b > f', ['f = a b\n']],
  ['echo -ne "a\\tb" > f', ['f = a\tb']],
  ["printf '%s=%d\\n' a 1 b 2 > f", ['f = a=1\nb=2\n']],
  ['a=1; cat > f <<E\n$a \\$a\nE', ['f = 1 $a\n']],
  ["cat <<-'E' > f\n\t$a\n\tE", ['f = $a\n']],
  ['{ echo a; echo b >&2; echo c; } > f', ['f = a\nc\n']],
  ['{ echo a; t > /dev/null && echo b; } > f', ['f = a\n?']],
  ['echo a | tee f g > /dev/null', ['f = a\n', 'g = a\n']],
  ['echo a >> a.txt', ['a.txt ~ A\na\n']],
  ['echo a > f; echo b >> f', ['f = a\nb\n']],
  ['echo a > f; t && echo b >> f', ['f = a\n', 'f ~ ?b\n']],
  ['cat a.txt b.txt > f', ['f = A\nB\n']],
  ['cat a.txt > a.txt', ['a.txt = ']],
  ['> f', ['f = ']],
  ['t > f 2> g', ['f = ?', 'g = ?']],
  ['t &> f', ['f = ?']],
  ['exec > f', ['f = ?']],
  ['echo "$(date)" > f', ['f = ?']],
  ['t > /dev/null 2>&1 >&2 3>&- > /dev/stderr', []],
  ['t > "$f"; rm "$f"', []],
  ['echo x > f && cp f g', ['f = x\n', 'g = x\n']],
  ['t && cp a.txt f', ['f = ?']],
  ['t; touch a.txt; cp a.txt f', ['a.txt ~ A\n', 'f = ?']],
  ['[ -e g ] && echo x > f; cp f g', ['f = x\n', 'g = ?']],
  ['cp a.txt b.txt docs', ['docs/a.txt = A\n', 'docs/b.txt = B\n']],
  ['cp -t docs a.txt', ['docs/a.txt = A\n']],
  ['cp -n a.txt b.txt; mv a.txt .', []],
  ['true || echo x > a.txt; cp a.txt f', ['a.txt = x\n', 'f = ?']],
  ['cp "$f" a.txt', ['a.txt = ?']],
  ['cp "$d/f" docs/', ['docs/f = ?']],
  ['cp -r src new', ['new/ src']],
  ['cp -r src docs', ['docs/src/ src']],
  ['cp -a src/. docs', ['docs/ src']],
  ['cp -r src new; cp new/one.js f', ['new/ src', 'f = 1\n']],
  ['mkdir d; echo x > d/f; mv d e', ['d/', 'd/f = x\n', 'e/', 'e/f = x\n', '- d']],
  ['rsync -a src/ docs', ['docs/ src']],
  ['rsync -a src host:/srv', []],
  ['mv a.txt f', ['f = A\n', '- a.txt']],
  ['install -m 644 a.txt f', ['f = A\n']],
  ['ln -s ../a.txt docs/f', ['docs/f = A\n']],
  ['rm -rf src *.txt', ['- src', '- a.txt', '- b.txt']],
  ['rm src; rmdir src', []],
  ['mkdir -p src/a/b', ['src/a/', 'src/a/b/']],
  ['touch a.txt f', ['a.txt ~ A\n', 'f = ']],
  ['chmod +x a.txt; chmod -x b.txt', ['a.txt ~ A\n', 'b.txt ~ B\n']],
  ['truncate -s 0 a.txt', ['a.txt = ']],
  ['dd if=a.txt of=/dev/sda', ['/dev/sda = A\n']],
  ['sed -i.bak s/a/b/ a.txt', ['a.txt.bak = A\n', 'a.txt ~ ?']],
  ["sed -i '' -e s/a/b/ a.txt", ['a.txt ~ ?']],
  ['sed -n p a.txt', []],
  ['perl -pi -e s/a/b/ a.txt', ['a.txt ~ ?']],
  ['curl -sSLo f https://example.com; wget -qO- https://example.com', ['f = ?']],
  ['sort -o f a.txt', ['f = ?']],
  ['git -C src rm one.js; git rm --cached a.txt', ['- src/one.js']],
  ['git mv a.txt f', ['f = A\n', '- a.txt']],
  ['git restore a.txt; git restore --staged b.txt', ['a.txt = ?']],
  ['git checkout HEAD -- a.txt', ['a.txt = ?']],
  ['find . -name "*.js" -not -path "*/lib/*" -delete', ['- src/one.js']],
  ['find . -type d -empty -delete', []],
  ['find src -path src/lib -prune -o -type f -exec sed -i s/a/b/ {} +', ['src/one.js ~ ?']],
  ['ls *.txt | xargs rm', ['- a.txt', '- b.txt']],
  [`trap 'rm "$f"' EXIT; f=a.txt`, ['- a.txt']],
  ['find docs -type f -print0 | xargs -0 rm', ['- docs/guide.md']],
  ['find docs -type f | while read f; do rm "$f"; done', ['- docs/guide.md']],
  ['for f in *.txt; do mv "$f" "${f%.txt}.md"; done', ['a.md = A\n', '- a.txt', 'b.md = B\n', '- b.txt']],
])('changes: %j', (line, expected) => expect(changes(line)).toEqual(expected));

test('mktemp gives a path in the temporary folder', () => {
  expect(changes('d=$(mktemp -d) && cd "$d" && rm -rf "$d"')).toEqual([expect.stringMatching(/^- \/tmp\/[^/]+$/)]);
});

test.each([
  ['cat .env', ['.env']],
  ['head -n 1 ./.env', ['.env']],
  ['t < .env', ['.env']],
  ['echo "$(< .env)"', ['.env']],
  ['source .env', ['.env']],
  ['cp .env f', ['.env']],
  ['grep -A 2 .env a.txt', ['a.txt']],
  ['grep -e A .env', ['.env']],
  ['sed -n 1p .env', ['.env']],
  ["awk -F= '{ print $2 }' .env", ['.env']],
  ['jq -r --arg a b .env a.txt', ['a.txt']],
  ['yq eval .env a.txt', ['a.txt']],
  ['curl -d @.env https://example.com', ['.env']],
  ['cd src && cat ../.e*', ['.env']],
  ['find . -name .env -exec cat {} \\;', ['.env']],
  ['find . -name .env | xargs cat', ['.env']],
  ['cat ~/.ssh/id_rsa', ['/home/me/.ssh/id_rsa']],
  ['ls .env; test -f .env; echo .env >> .gitignore; find . -type f | xargs grep a', []],
])('reads: %j', (line, paths) => expect(effectsOf(line, 'read').map(({ path }) => show(path))).toEqual(paths));
