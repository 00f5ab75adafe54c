import { forEachChild, parse, type SyntaxNode } from 'unbash';
import type { Effect } from '../effects.ts';
import type { World } from '../files.ts';
import { Unknown } from '../value.ts';
import { programOf } from './programs/names.ts';

/** The commands that a shell line names. */
export function readLine(line: string, cwd: string, _world: World): Effect[] {
  const effects: Effect[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Script' && node.errors?.length) effects.push({ kind: 'unreadable', cause: 'it does not parse' });
    forEachChild(node, visit);
    if (node.type !== 'Command' || !node.name) return;
    const [name = '', ...args] = [node.name, ...node.args].map((word) =>
      word.type === 'Word' && !/[$`]/.test(word.text) ? word.value : new Unknown(`${word.text} is not known`),
    );
    const text = line.slice(node.pos, node.end);
    const branch = () => new Unknown('the branch is not known');
    effects.push({
      kind: 'command',
      program: programOf(name),
      args,
      cwd,
      text,
      branch,
      readOnly: false,
      decisive: false,
    });
  };
  visit(parse(line));
  return effects;
}
