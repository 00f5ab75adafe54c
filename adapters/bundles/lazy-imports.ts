// Turns each import that leaves its bundle into one that loads on first use, so that the source keeps plain imports
// and a process pays only for what its work needs.
import { readFileSync } from 'node:fs';
import { posix, relative } from 'node:path';
import { type Plugin, transform } from 'esbuild';
import { bundleOfLibrary, bundleOfModule, SPLIT_LIBRARY } from './plan.ts';

const IMPORT = /^import (?!type )([^;'"]+) from ['"]([^'"]+)['"];/gm;

const identifier = (text: string) => text.replace(/\W/g, '_');

type Binding = readonly [local: string, imported: string];

/** Each value that an import clause names. */
function bindingsOf(clause: string): Binding[] {
  const [, outside = '', inside = ''] = /^([^{]*)(?:\{([^}]*)\})?/.exec(clause) ?? [];
  const partsOf = (list: string) =>
    list
      .split(',')
      .map((part) => part.trim())
      .filter((part) => part && !part.startsWith('type '));
  return [
    ...partsOf(outside).map((part): Binding => (part.startsWith('* as ') ? [part.slice(5), '*'] : [part, 'default'])),
    ...partsOf(inside).map((part): Binding => [part.replace(/.* as /, ''), part.replace(/ as .*/, '')]),
  ];
}

/** Where a module's import leads: one of Node's modules, or a bundle and the specifier that it needs. */
function targetOf(path: string, specifier: string): { load: string; from: string; bundle?: string; own?: string } {
  if (specifier.startsWith('node:')) return { from: specifier, load: `require('${specifier}')` };
  const own = specifier.startsWith('.') ? posix.join(posix.dirname(path), specifier) : undefined;
  const bundle = own ? bundleOfModule(own) : bundleOfLibrary(specifier);
  return { bundle, own, from: own ? `./${own}` : specifier, load: `loadBundle('${bundle}')` };
}

/** A module's source, with each re-export spelt as an import and an export. */
const sourceOf = (path: string) =>
  readFileSync(path, 'utf8').replace(/^export (\{[^}]*\}) from (['"][^'"]+['"]);/gm, (_, clause, specifier) => {
    const names = bindingsOf(clause).map(([name]) => name);
    return `import { ${names.map((name) => `${name} as $${name}`)} } from ${specifier};\n${names.map((name) => `export const ${name} = $${name};`).join('\n')}`;
  });

type Wanted = readonly [bundle: string, from: string, imported: string, name?: string];

/** What the loader and the starters ask for by name. */
const ENTRIES: readonly Required<Wanted>[] = [
  ['core', './adapters/cli/main.ts', 'main', 'main'],
  ['core', './adapters/runtime.ts', 'assertRuntime', 'assertRuntime'],
  ['library', './adapters/library.ts', '*', 'library'],
];

const exportNames = new Map(ENTRIES.map(([, from, imported, name]) => [`${from} ${imported}`, name]));

/** The name under which a bundle provides what one of its modules exports. */
const exportName = (from: string, imported: string): string =>
  exportNames.getOrInsert(`${from} ${imported}`, `${identifier(imported)}${exportNames.size}`);

/** The text of each bundle's entry module, by the bundle's name. It provides what other bundles import from it. */
export function entryModules(paths: readonly string[]): Map<string, string> {
  const wanted: Wanted[] = [...ENTRIES];
  for (const path of paths) {
    for (const [, clause = '', specifier = ''] of sourceOf(path).matchAll(IMPORT)) {
      const { bundle, from } = targetOf(path, specifier);
      if (bundle && bundle !== bundleOfModule(path))
        wanted.push(...bindingsOf(clause).map(([, imported]): Wanted => [bundle, from, imported]));
    }
  }
  const entryOf = (bundle: string) => {
    const imports = new Map<string, string>();
    for (const [, from, imported] of wanted.filter(([holder]) => holder === bundle)) {
      const name = exportName(from, imported);
      imports.set(name, `import ${imported === '*' ? `* as ${name}` : `{ ${imported} as ${name} }`} from '${from}';`);
    }
    return `${[...imports.values()].join('\n')}\nprovide({ __proto__: null, ${[...imports.keys()]} });`;
  };
  return new Map([...new Set(wanted.map(([bundle]) => bundle))].map((bundle) => [bundle, entryOf(bundle)]));
}

const isFunction = (path: string, name: string) =>
  new RegExp(`^export (?:(?:async )?function ${name}\\b|const ${name}(?:: \\w+)? = (?:<[^>]*>)?\\()`, 'm').test(
    readFileSync(path, 'utf8'),
  );

/** V8 makes a hidden class for each key of an object literal, unless it has no prototype. A table needs neither. */
const withBareTables = (source: string) =>
  source.replace(/^(?:export )?const \w+: (?:Readonly<)?Record<.*= \{$/gm, '$& __proto__: null,');

async function rewrite(path: string, isSplit: boolean): Promise<string> {
  const define: Record<string, string> = {};
  const lines = new Set<string>();
  const source = sourceOf(path).replace(IMPORT, (statement, clause, specifier) => {
    const { bundle, own, from, load } = targetOf(path, specifier);
    if ((own && !isSplit) || bundle === bundleOfModule(path)) return statement;
    const holder = `lazy$${identifier(bundle ?? specifier)}`;
    lines.add(`import { lazy as ${holder} } from "lazy:${load}";`);
    for (const [local, imported] of bindingsOf(clause)) {
      const member = bundle
        ? `.${exportName(from, imported)}`
        : ['*', 'default'].includes(imported)
          ? ''
          : `.${imported}`;
      // The core is always loaded. Another bundle's function can stand in a table without its bundle being loaded.
      if (bundle === 'core') lines.add(`const ${local} = ${holder}.module${member};`);
      else if (own && isFunction(own, imported))
        lines.add(`let ${local} = (...args) => (${local} = ${holder}.module${member})(...args);`);
      else define[local] = `${holder}.module${member}`;
    }
    return '';
  });
  const { code } = await transform(withBareTables(source), { loader: 'ts', define, sourcefile: path });
  return [...lines, code].join('\n');
}

/** An esbuild plugin. Unless `isSplit`, hardgate's own modules are bundled together as usual. */
export const lazyImports = ({ isSplit }: { isSplit: boolean }): Plugin => ({
  name: 'lazy-imports',
  setup(build) {
    build.onResolve({ filter: /^lazy:/ }, ({ path }) => ({
      path: path.slice(5),
      namespace: 'lazy',
      sideEffects: false,
    }));
    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path: load }) => ({
      contents: `let loaded; export const lazy = { get module() { return loaded ??= ${load}; } };`,
    }));
    build.onLoad({ filter: new RegExp(`\\.ts$|${SPLIT_LIBRARY.replaceAll('/', '.')}`) }, async ({ path }) => ({
      contents: await rewrite(relative('.', path).replaceAll('\\', '/'), isSplit),
    }));
  },
});
