// A small project in memory, and effects written as short strings. No line is ever run.
import { memoryFiles } from '../../../engine/memory-files.ts';
import { readLine } from '../../../engine/shell/line.ts';
import { piecesOf } from '../../../engine/shell/text.ts';

export const ROOT = '/home/me/app';

const FILES = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/refs/heads/docs': 'abc\n',
  '.git/worktrees/tree/HEAD': 'ref: refs/heads/side\n',
  '../tree/.git': 'gitdir: ../app/.git/worktrees/tree\n',
  '.env': 'A=1\n',
  'a.txt': 'A\n',
  'b.txt': 'B\n',
  'docs/guide.md': 'guide\n',
  'src/one.js': '1\n',
  'src/lib/two.js': '2\n',
  'node_modules/.bin/vitest': '',
};

const absolute = (name) => (name.startsWith('../') ? `/home/me/${name.slice(3)}` : `${ROOT}/${name}`);

export const world = {
  files: memoryFiles(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [absolute(name), text]))),
  home: '/home/me',
  temporary: ['/tmp'],
};

/** Text with `?` for each unknown part, and paths relative to the project. */
export const show = (text) =>
  text instanceof Uint8Array ? new TextDecoder().decode(text) : piecesOf(text).join('?').replaceAll(`${ROOT}/`, '');

export const effectsOf = (line, kind) => readLine(line, ROOT, world).filter((effect) => !kind || effect.kind === kind);
export const commandsOf = (line) => effectsOf(line, 'command');
export const lastCommand = (line) => commandsOf(line).at(-1);
export const words = ({ program, args }) => [program, ...args].map(show);
