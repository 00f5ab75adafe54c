// Turns each import that leaves its bundle into one that loads on first use, so that the source keeps plain imports
// and a process pays only for what its work needs.
import { readFileSync } from 'node:fs';
import { posix, relative } from 'node:path';
import { transform } from 'esbuild';
import { bundleOfLibrary, bundleOfModule, SPLIT_LIBRARY } from './plan.mjs';

const IMPORT = /^import (?!type )([^;'"]+) from ['"]([^'"]+)['"];/gm;

const identifier = (text) => text.replace(/\W/g, '_');

/** `[local, imported]` for each value that an import clause names. */
function bindingsOf(clause) {
  const [, outside, inside = ''] = /^([^{]*)(?:\{([^}]*)\})?/.exec(clause);
  const partsOf = (list) =>
    list
      .split(',')
      .map((part) => part.trim())
      .filter((part) => part && !part.startsWith('type '));
  return [
    ...partsOf(outside).map((part) => (part.startsWith('* as ') ? [part.slice(5), '*'] : [part, 'default'])),
    ...partsOf(inside).map((part) => [part.split(' as ').at(-1), part.split(' as ')[0]]),
  ];
}

/** Where a module's import leads: one of Node's modules, or a bundle and the specifier that it needs. */
function targetOf(path, specifier) {
  if (specifier.startsWith('node:')) return { load: `process.getBuiltinModule('${specifier}')` };
  const own = specifier.startsWith('.') && posix.join(posix.dirname(path), specifier);
  const bundle = own ? bundleOfModule(own) : bundleOfLibrary(specifier);
  return { bundle, own, from: own ? `./${own}` : specifier, load: `loadBundle('${bundle}')` };
}

/** A module's source, with each re-export spelt as an import and an export. */
const sourceOf = (path) =>
  readFileSync(path, 'utf8').replace(/^export (\{[^}]*\}) from (['"][^'"]+['"]);/gm, (_, clause, specifier) => {
    const names = bindingsOf(clause).map(([name]) => name);
    return `import { ${names.map((name) => `${name} as $${name}`)} } from ${specifier};\n${names.map((name) => `export const ${name} = $${name};`).join('\n')}`;
  });

/** What the loader and the starters ask for by name: `[bundle, module, import, name]`. */
const ENTRIES = [
  ['core', './adapters/cli/main.ts', 'main', 'main'],
  ['library', './adapters/library.ts', '*', 'library'],
];

const exportNames = new Map(ENTRIES.map(([, from, imported, name]) => [`${from} ${imported}`, name]));

/** The name under which a bundle provides what one of its modules exports. */
function exportName(from, imported) {
  const key = `${from} ${imported}`;
  if (!exportNames.has(key)) exportNames.set(key, `${identifier(imported)}${exportNames.size}`);
  return exportNames.get(key);
}

/** The text of each bundle's entry module, by the bundle's name. It provides what other bundles import from it. */
export function entryModules(paths) {
  const wanted = [...ENTRIES];
  for (const path of paths) {
    for (const [, clause, specifier] of sourceOf(path).matchAll(IMPORT)) {
      const { bundle, from } = targetOf(path, specifier);
      if (bundle && bundle !== bundleOfModule(path))
        wanted.push(...bindingsOf(clause).map(([, imported]) => [bundle, from, imported]));
    }
  }
  const entryOf = (bundle) => {
    const imports = new Map();
    for (const [, from, imported] of wanted.filter(([holder]) => holder === bundle)) {
      const name = exportName(from, imported);
      imports.set(name, `import ${imported === '*' ? `* as ${name}` : `{ ${imported} as ${name} }`} from '${from}';`);
    }
    return `${[...imports.values()].join('\n')}\nprovide({ __proto__: null, ${[...imports.keys()]} });`;
  };
  return new Map([...new Set(wanted.map(([bundle]) => bundle))].map((bundle) => [bundle, entryOf(bundle)]));
}

const isFunction = (path, name) =>
  new RegExp(`^export (?:(?:async )?function ${name}\\b|const ${name}(?:: \\w+)? = (?:<[^>]*>)?\\()`, 'm').test(
    readFileSync(path, 'utf8'),
  );

/** V8 makes a hidden class for each key of an object literal, unless it has no prototype. A table needs neither. */
const withBareTables = (source) =>
  source.replace(/^(?:export )?const \w+: (?:Readonly<)?Record<.*= \{$/gm, '$& __proto__: null,');

async function rewrite(path, isSplit) {
  const [define, lines] = [{}, new Set()];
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
export const lazyImports = ({ isSplit }) => ({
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
