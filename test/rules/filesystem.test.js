import { expect, test } from 'vitest';
import { withPack } from '../support/packs.js';

const ORDINARY = [
  'rm -rf dist build .next coverage',
  'rm -rf ./node_modules package-lock.json && npm install',
  'rm -rf dist/*',
  'rm -rf src/**/__pycache__',
  'rm -rf .cache/* *.log',
  'rm -f *',
  'rm -f "$tmp"',
  'rm $f',
  'rm -rf /tmp/foo /tmp/foo-*',
  'rm -rf /tmp/test-$$',
  'rm -rf "/tmp/x-$RANDOM"',
  'rm -rf "${TMPDIR:-/tmp}/x"',
  'rm -rf ~/.cache/pip',
  'rm -rf "$HOME/.npm/_cacache"',
  'sudo rm -rf /var/lib/apt/lists/*',
  'sudo rm -rf /usr/local/go',
  'rm -rf "$(pwd)/dist"',
  'rm -rf "$(npm root)/.cache"',
  'rm -rf "$(git rev-parse --show-toplevel)/dist"',
  'rm -rf ../sibling',
  'cd src && rm -rf *',
  'cd src; rm -rf *',
  'cd /tmp && rm -rf work && mkdir work && cd work && rm -rf *',
  'mkdir -p out && cd out && rm -rf ./*',
  't=$(mktemp -d); trap \'rm -rf "$t"\' EXIT; cd "$t"; git init',
  'trap \'rm -rf "$t"\' EXIT; t=$(mktemp -d)',
  'cleanup() { rm -rf "$t"; }; t=$(mktemp -d); trap cleanup EXIT',
  't=$(mktemp -d -t foo.XXXX) && cp -r src "$t" && rm -rf "$t"/*',
  'export T=$(mktemp -d); bash -c \'rm -rf "$T"\'',
  'for d in a b; do rm -rf "packages/$d/dist"; done',
  'for d in packages/*; do rm -rf "$d/node_modules"; done',
  'find . -name node_modules -type d -prune -exec rm -rf {} +',
  "find . -name '*.pyc' -o -name __pycache__ | xargs rm -rf",
  'find . -type d -name dist -print0 | xargs -0 rm -rf',
  "find . -type f -name '*.orig' -exec rm {} \\;",
  "find /tmp -maxdepth 1 -name 'x-*' -exec rm -rf {} +",
  'find src -mindepth 1 -delete',
  'cd src && find . -type f -delete',
  'cd src && find -delete',
  'find . -type l -delete',
  'rm -rf $(find . -name __pycache__)',
  'ls *.log | xargs rm',
  'ls -d tmp-* | xargs rm -rf',
  'for f in dist/* *.log; do rm -rf "$f"; done',
  'for f in *; do [ "$f" = dist ] && rm -rf "$f"; done',
  'for f in *; do case $f in *.tmp) rm -rf "$f";; esac; done',
  'for d in */; do rm -rf "$d/dist" src; done',
  'find src -type f -exec rm {} +',
  'find . -type f -exec wc -l {} +',
  'npx rimraf dist',
  'docker run --rm -v "$PWD":/app img rm -rf /app/dist',
  'docker rm -f $(docker ps -aq)',
  'echo "rm -rf /" > notes.md',
  'dd if=/dev/zero of=disk.img bs=1M count=1',
  'mkfs.ext4 disk.img',
  'cat /dev/urandom | head -c 8 | base64',
];

const REFUSED = [
  'rm -rf /*',
  'rm -fr ~/',
  'rm -Rf $HOME',
  'rm -rf "${HOME}"',
  'rm -rf ${HOME:?}/*',
  'rm --recursive --force /etc',
  'rm / -rf --no-preserve-root',
  'rm -rf /usr/../etc/',
  'rm -rf //',
  'rm -rf ..',
  'rm -rf ../..',
  'rm -rf ./',
  'rm -rf *',
  'rm -rf ./* ./.*',
  'rm -rf "$PWD"',
  'rm -rf $(pwd)',
  'rm -rf src/..',
  'rm -rf dist /',
  'rm -rf dist/ ~/',
  'rm -rf {dist,.}',
  'rm -rf $UNSET/',
  'rm -rf "$UNSET"',
  'd=; rm -rf "$d/"',
  'rm -rf /home/*',
  'rm -rf /tmp',
  'cd / && rm -rf usr',
  'cd ~ && rm -rf .',
  'cd; rm -rf *',
  'cd missing; rm -rf *',
  'cd "$X"; rm -rf *',
  '(cd src); rm -rf *',
  '/bin/rm -rf ~',
  '\\rm -rf ~',
  'busybox rm -rf /',
  'sudo -u root rm -rf /var',
  'echo ~ | xargs rm -rf',
  'find . -exec rm -rf {} +',
  'find ~ -maxdepth 0 -exec rm -r {} \\;',
  'find . -mindepth 1 -maxdepth 1 -exec rm -rf {} +',
  'find ~ -delete',
  'ls | xargs rm -rf',
  'for f in *; do rm -rf "$f"; done',
  'for f in ~/*; do echo "$f" && rm -r -- "${f}"; done',
  'for f in $(find . -mindepth 1 -maxdepth 1); do rm -rf "$f"; done',
  'find ~ -mindepth 1 -print0 | xargs -0 rm -rf',
  'find ~ -type f -exec rm {} +',
  'npx rimraf .',
  'dd if=x.iso of=/dev/sdb bs=4M',
  'sudo mkfs.ext4 /dev/sda1',
  'cat x > /dev/nvme0n1',
  'echo x | sudo tee /dev/sda',
  'wipefs -a /dev/sda',
  'shred -n 1 /dev/sda',
];

test('its examples hold', () => {
  expect(withPack('filesystem').hardgate(['test'])).toMatchObject({ code: 0 });
});

test('ordinary work passes', () => {
  const { refuses } = withPack('filesystem');
  expect(ORDINARY.filter((line) => refuses(line) !== false)).toEqual([]);
});

test('what it guards against is refused, however it is spelled', () => {
  const { refuses } = withPack('filesystem');
  expect(REFUSED.filter((line) => refuses(line) !== true)).toEqual([]);
});

test('a link is removed as a link, unless a slash leads into it', () => {
  const p = withPack('filesystem');
  p.link(p.env.HOME, 'home');
  expect(['rm -rf home', 'rm -rf home/', 'rm -rf home/*'].map(p.refuses)).toEqual([false, true, true]);
});
