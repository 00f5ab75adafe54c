import * as fs from 'node:fs';
import { isSeq, parseDocument } from 'yaml';
import { textOf } from '../../engine/documents/decode.ts';
import { Failure } from '../../engine/failure.ts';
import type { Files } from '../../engine/files.ts';
import { join, parentOf, within } from '../../engine/paths.ts';
import { CONFIG, LOCK, RULES } from '../../engine/rules/definition.ts';
import { readRules } from '../../engine/rules/packs.ts';
import { writeAtomic } from '../disk/atomic.ts';
import { diskFiles } from '../disk/files.ts';
import { installed } from '../disk/install.ts';
import { givenPath } from '../disk/machine.ts';
import { makeFolder } from '../disk/make-folder.ts';
import { rootFinder } from '../disk/roots.ts';
import type { HostName } from '../hosts/host.ts';
import { planWiring } from '../wiring/wire.ts';
import { WIRINGS } from '../wiring/wirings.ts';
import { lock } from './lock.ts';
import { type InProject, openStandard } from './open.ts';
import { STARTER_CONFIG, STARTER_PACKS, STARTER_RULE } from './starter.ts';

export interface InitOptions extends InProject {
  /** The default is Claude Code. An empty list wires no hook. */
  readonly hosts?: readonly HostName[];
  readonly packs?: readonly string[];
}

export interface Initialised {
  readonly root: string;
  /** Relative to the root. */
  readonly written: readonly string[];
  /** What a person must still know or do. */
  readonly notes: readonly string[];
}

/** The config with the packs added and its comments kept. Undefined if it has them all. */
function withPacks(text: string, packs: readonly string[]): string | undefined {
  const document = parseDocument(text);
  if (document.errors.length > 0)
    throw new Failure(`${CONFIG} is not valid YAML`, 'Run `hardgate check` to see where.');
  const present: unknown[] = (document.toJS()?.packs ?? []).map((pack: string | { name: string }) =>
    typeof pack === 'string' ? pack : pack.name,
  );
  const missing = [...new Set(packs)].filter((pack) => !present.includes(pack));
  if (missing.length === 0) return undefined;
  if (!isSeq(document.get('packs'))) document.set('packs', document.createNode([]));
  for (const pack of missing) document.addIn(['packs'], pack);
  return document.toString({ lineWidth: 0, flowCollectionPadding: text.includes('[ ') || text.includes('{ ') });
}

function wasWired(files: Files, root: string): boolean {
  const paths = Object.values(WIRINGS).map(({ file }) => join(root, file));
  return paths.some((path) => files.stat(path)?.kind === 'file' && fs.readFileSync(path, 'utf8').includes('hardgate'));
}

/** Sets a project up. All that can fail on what is already there is worked out before anything is written. */
export function init({ cwd, hosts = ['claude'], packs = [] }: InitOptions = {}): Initialised {
  const files = diskFiles();
  const root = rootFinder(files)(givenPath(cwd))[0] ?? files.realPath(givenPath(cwd));
  const location = { root, files, shipped: installed('rules') };
  const has = (name: string) => files.stat(join(root, name)) !== undefined;
  const isNew = !has(CONFIG) && (!has(RULES) || files.list(join(root, RULES)).length === 0);
  // Locking approves the rules, so it is done only the first time: repeating `init` must not approve a later change.
  const locks = !has(LOCK) && (isNew || (hosts.length > 0 && !wasWired(files, root)));

  const reject = (message: string) => {
    throw new Failure(message);
  };
  readRules(
    { ...location, problems: [] },
    [],
    packs.map((name) => ({ name, reject })),
  );
  if (locks && !isNew && (packs.length === 0 || has(RULES))) openStandard(location);
  const plans = hosts.map((host) => planWiring(host, root));
  const schemaLine = (name: string, up: string) =>
    has('node_modules/hardgate')
      ? `# yaml-language-server: $schema=${up}/node_modules/hardgate/schemas/${name}.schema.json\n`
      : '';
  const config = has(CONFIG) ? textOf(files.bytes(join(root, CONFIG))) : schemaLine('config', '..') + STARTER_CONFIG;
  const wanted = isNew && packs.length === 0 ? STARTER_PACKS : packs;

  const drafts = [
    { file: join(root, CONFIG), text: wanted.length > 0 ? withPacks(config, wanted) : undefined },
    {
      file: join(root, `${RULES}/no-conflict-markers.yaml`),
      text: isNew ? schemaLine('rule', '../..') + STARTER_RULE : undefined,
    },
    ...plans,
  ];
  const written = drafts.flatMap(({ file, text }) => {
    if (text === undefined) return [];
    makeFolder(parentOf(file));
    writeAtomic(file, text);
    return [within(root, file) ?? file];
  });
  if (locks) lock({ cwd: root });
  return { root, written: locks ? [...written, LOCK] : written, notes: plans.flatMap(({ notes }) => notes) };
}
