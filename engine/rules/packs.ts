import { attempt, Failure } from '../failure.ts';
import { join, lineage, resolve } from '../paths.ts';
import { suggest } from '../wording.ts';
import { type Collection, collect, type PackRequest, ruleFilesIn } from './collect.ts';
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

/** The rule files of a pack in a folder or an npm package: those in its `rules/`, if it has one. Adds their folder to `folders`. */
function filesOfPack(loading: Loading, name: string, folders: string[]): string[] {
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
  folders.push(loading.files.realPath(rules));
  const paths = ruleFilesIn(loading, rules, PACKAGE_FILE);
  if (paths.length === 0) throw new Failure(`the pack "${name}" holds no rule file`);
  return paths;
}

interface Pack {
  readonly collection: Collection;
  readonly shipped: boolean;
  readonly uses: Map<string, PackUse>;
}

/** The rules and signals of the project's own rule files, of the requested packs and those they include, and of self-protection. */
export function readRules(
  loading: Loading,
  paths: readonly string[],
  requests: readonly PackRequest[],
): Pick<Definitions, 'rules' | 'signals' | 'packs' | 'folders'> {
  const read = new Map<string, Pack | undefined>();
  const folders: string[] = [];
  const letsOf = (request: PackRequest) => packOf(request)?.collection.lets ?? {};

  function packOf({ name, reject }: PackRequest): Pack | undefined {
    if (read.has(name)) return read.get(name);
    // Packs may include each other.
    read.set(name, undefined);
    const file = join(loading.shipped, `${name}.yaml`);
    const shipped = /^[a-z-]+$/.test(name) && loading.files.stat(file) !== undefined;
    const found = shipped ? [file] : attempt(() => filesOfPack(loading, name, folders));
    if (found instanceof Failure) reject(found.message);
    else read.set(name, { collection: collect(loading, found, letsOf), shipped, uses: new Map() });
    return read.get(name);
  }

  function use(request: PackRequest): void {
    const { name, files } = request;
    const pack = packOf(request);
    const scope = JSON.stringify(files ?? null);
    if (!pack || pack.uses.has(scope)) return;
    pack.uses.set(scope, { name, files });
    for (const included of pack.collection.includes) use({ ...included, files });
  }

  const own = collect(loading, paths, letsOf);
  [...requests, ...own.includes].forEach(use);
  use({
    name: SELF_PROTECTION,
    reject(message) {
      throw new Failure(`hardgate's installation is damaged: ${message}`, 'Install hardgate again.');
    },
  });

  const packs = [...read.values()].filter((pack) => pack !== undefined);
  const rulesOf = ({ collection, shipped, uses }: Pack): Definition[] => {
    const scopes = [...uses.values()].map(({ files }) => files ?? null);
    return collection.rules.map((rule) => ({ ...rule, shipped, scopes: scopes.some(Boolean) ? scopes : undefined }));
  };
  return {
    folders,
    rules: [...own.rules, ...packs.flatMap(rulesOf)],
    signals: [...own.signals, ...packs.flatMap(({ collection }) => collection.signals)],
    packs: packs
      .flatMap(({ shipped, uses }) => (shipped ? [...uses.values()] : []))
      .filter(({ name }) => name !== SELF_PROTECTION),
  };
}
