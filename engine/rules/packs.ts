import { attempt, Failure } from '../failure.ts';
import { join, lineage, resolve } from '../paths.ts';
import { suggest } from '../wording.ts';
import { type Collection, collect, ruleFilesIn } from './collect.ts';
import type { Definition, Definitions, PackUse } from './definition.ts';
import { isOwn, type Loading } from './source.ts';

/** The pack that is always on. */
const SELF_PROTECTION = 'self-protection';

const PACKAGE_NAME = /^(?:@[\w-][\w.-]*\/)?[\w-][\w.-]*$/;
const PACKAGE_FILE = /^(?:package(?:-lock)?\.json|node_modules|licen[cs]e.*)$/i;

export const shippedPacks = ({ files, shipped }: Pick<Loading, 'files' | 'shipped'>): string[] =>
  files
    .list(shipped)
    .flatMap(({ name }) => /^(.*)\.yaml$/.exec(name)?.[1] ?? [])
    .filter((name) => name !== SELF_PROTECTION);

/** The rule files of a pack in a folder or an npm package: those in its `rules/`, if it has one. */
function filesOfPack(loading: Loading, name: string): string[] {
  const isFolder = (path: string) => loading.files.stat(path)?.kind === 'folder';
  const packages = PACKAGE_NAME.test(name) ? lineage(loading.root).map((at) => join(at, `node_modules/${name}`)) : [];
  const folder = (/^\.{0,2}\//.test(name) ? [resolve(loading.root, name)] : packages).find(isFolder);
  if (folder === undefined) {
    const shipped = shippedPacks(loading);
    const hint =
      suggest(name, shipped) || `; name a ./folder, an installed npm package, or one of ${shipped.join(', ')}`;
    throw new Failure(`there is no pack "${name}"${hint}`);
  }
  const rules = isFolder(join(folder, 'rules')) ? join(folder, 'rules') : folder;
  if (!isOwn(loading, rules)) return [];
  const paths = ruleFilesIn(loading, rules, PACKAGE_FILE);
  if (paths.length === 0) throw new Failure(`the pack "${name}" holds no rule file`);
  return paths;
}

export interface PackRequest extends PackUse {
  readonly reject: (message: string) => void;
}

export const includedBy = ({ includes }: Collection, files?: readonly string[]): PackRequest[] =>
  includes.map(({ name, source }) => ({ name, files, reject: (message) => source.reject(message, ['include']) }));

/** The rules and signals of the requested packs, of those that they include, and of self-protection. */
export function readPacks(
  loading: Loading,
  requests: readonly PackRequest[],
): Pick<Definitions, 'rules' | 'signals' | 'packs'> {
  const read = new Map<string, { collection: Collection; shipped: boolean; uses: Map<string, PackUse> }>();

  function use({ name, files, reject }: PackRequest): void {
    let pack = read.get(name);
    if (!pack) {
      const own = join(loading.shipped, `${name}.yaml`);
      const shipped = /^[a-z-]+$/.test(name) && loading.files.stat(own) !== undefined;
      const paths = shipped ? [own] : attempt(() => filesOfPack(loading, name));
      if (paths instanceof Failure) {
        reject(paths.message);
        return;
      }
      pack = { collection: collect(loading, paths), shipped, uses: new Map() };
      read.set(name, pack);
    }
    const scope = JSON.stringify(files ?? null);
    if (pack.uses.has(scope)) return;
    pack.uses.set(scope, { name, files });
    includedBy(pack.collection, files).forEach(use);
  }

  requests.forEach(use);
  use({
    name: SELF_PROTECTION,
    reject(message) {
      throw new Failure(`hardgate's installation is damaged: ${message}`, 'Install hardgate again.');
    },
  });

  const packs = [...read.values()];
  return {
    rules: packs.flatMap(({ collection, shipped, uses }) => {
      const scopes = [...uses.values()].map(({ files }) => files ?? null);
      return collection.rules.map(
        (rule): Definition => ({ ...rule, shipped, scopes: scopes.some(Boolean) ? scopes : undefined }),
      );
    }),
    signals: packs.flatMap(({ collection }) => collection.signals),
    packs: packs
      .flatMap(({ shipped, uses }) => (shipped ? [...uses.values()] : []))
      .filter(({ name }) => name !== SELF_PROTECTION),
  };
}
