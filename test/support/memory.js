// The engine on a project that exists only in memory.
import * as fs from 'node:fs';
import { checkFiles } from '../../engine/judge/check.ts';
import { judge, startRun } from '../../engine/judge/judge.ts';
import { memoryFiles } from '../../engine/memory-files.ts';
import { loadGate } from '../../engine/rules/gate.ts';
import { readLine } from '../../engine/shell/line.ts';

export const ROOT = '/home/user/project';

const packs = new URL('../../rules/', import.meta.url);
const shipped = Object.fromEntries(
  fs.readdirSync(packs).map((name) => [`/shipped/${name}`, fs.readFileSync(new URL(name, packs))]),
);

/** `contents` is by path from the root, with objects written as JSON. */
export function inMemory(contents, more = {}) {
  const own = Object.entries(contents).map(([name, content]) => [
    name.startsWith('/') ? name : `${ROOT}/${name}`,
    typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content, null, 2),
  ]);
  const files = memoryFiles({ ...shipped, ...Object.fromEntries(own) });
  const location = { root: ROOT, files, shipped: '/shipped' };
  const gate = loadGate(location);
  const world = { files, home: '/home/user', temporary: ['/tmp'] };
  const setting = { root: ROOT, caseless: false, standard: gate.current, world, today: () => '2027-01-15', ...more };
  const call = (effects, tool) => judge(startRun(setting), [{ kind: 'call', effects, tool }]);
  return {
    location,
    gate,
    setting,
    check: (choice = {}) => checkFiles(setting, { ...choice, paths: choice.paths?.map((name) => `${ROOT}/${name}`) }),
    call,
    bash: (line) => call(readLine(line, ROOT, world)),
    write: (name, content, partial = false) =>
      call([
        {
          kind: 'write',
          path: `${ROOT}/${name}`,
          content: () => (content.constructor === Object ? JSON.stringify(content) : content),
          partial,
        },
      ]),
  };
}

/** A project with the one rule R1, which must load. */
export function withRule(rule, contents, more) {
  const project = inMemory({ '.hardgate/rules/r.json': { id: 'R1', ...rule }, ...contents }, more);
  if (project.gate.problems.length > 0) throw new Error(JSON.stringify(project.gate.problems));
  return project;
}
