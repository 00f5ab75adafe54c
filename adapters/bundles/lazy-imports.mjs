// An esbuild plugin. It turns each import from a library or from Node into a property that loads on first use,
// so the source keeps plain imports and a process pays only for what its work needs.
import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';

const IMPORT = /^import (?!type )([^;']+) from '([^.][^']*)';/gm;

/** Entry points that must share one bundle, and those that are better off without the rest of their package. */
const BUNDLES = [
  [/^ajv\/dist\/runtime|^ajv-formats\/dist\/formats/, 'ajv-runtime'],
  [/^ajv/, 'ajv'],
  [/^@modelcontextprotocol|^zod/, 'mcp-sdk'],
];

const bundleOf = (specifier) =>
  BUNDLES.find(([pattern]) => pattern.test(specifier))?.[1] ?? identifier(specifier.split('/')[0]);
const identifier = (text) => text.replace(/\W/g, '_');

/** `[local, imported]` for each value that an import clause names. */
function bindingsOf(clause) {
  const [, outside, inside = ''] = /^([^{]*)(?:\{([^}]*)\})?/.exec(clause);
  const whole = outside
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
  const named = inside
    .split(',')
    .map((part) => part.trim())
    .filter((part) => part && !part.startsWith('type '));
  return [
    ...whole.map((part) => (part.startsWith('* as ') ? [part.slice(5), '*'] : [part, 'default'])),
    ...named.map((part) => [part.split(' as ').at(-1), part.split(' as ')[0]]),
  ];
}

/** `libraries` is filled with the lines of each library bundle's entry module, by the bundle's name. */
export function lazyImports(libraries) {
  function accessOf(specifier, imported) {
    if (specifier.startsWith('node:')) {
      const module = `node_${identifier(specifier.slice(5))}`;
      return {
        module,
        load: `require('${specifier}')`,
        path: ['*', 'default'].includes(imported) ? '' : `.${imported}`,
      };
    }
    const bundle = bundleOf(specifier);
    const name = `${identifier(specifier)}_${identifier(imported)}`;
    const clause = imported === '*' ? `* as ${name}` : `{ ${imported} as ${name} }`;
    libraries.set(bundle, (libraries.get(bundle) ?? new Set()).add(`export ${clause} from '${specifier}';`));
    return { module: identifier(bundle), load: `loadBundle('${bundle}')`, path: `.${name}` };
  }

  return {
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
      build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
        const [define, imports] = [{}, new Set()];
        const source = readFileSync(path, 'utf8').replace(IMPORT, (_, clause, specifier) => {
          for (const [local, imported] of bindingsOf(clause)) {
            const access = accessOf(specifier, imported);
            imports.add(`import { lazy as $${access.module} } from "lazy:${access.load}";`);
            define[local] = `$${access.module}.module${access.path}`;
          }
          return '';
        });
        const { code } = await transform(source, { loader: 'ts', define, sourcefile: path });
        return { contents: [...imports, code].join('\n') };
      });
    },
  };
}
