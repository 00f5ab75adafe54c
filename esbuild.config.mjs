// Builds dist/. With --quick it leaves out the type declarations.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { lazyImports } from './adapters/bundles/lazy-imports.mjs';

process.chdir(import.meta.dirname);

const BUNDLES = {
  hook: 'adapters/cli/hook-main.ts',
  check: 'adapters/cli/check-main.ts',
  main: 'adapters/cli/main.ts',
  library: 'adapters/library.ts',
};
const SCHEMAS = ['rule', 'config', 'lock'];
const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

/** Changes whenever anything that goes into the build does. */
function buildId() {
  const hash = createHash('sha256');
  const paths = ['engine', 'adapters', 'schemas'].flatMap((top) =>
    fs.readdirSync(top, { recursive: true }).map((name) => `${top}/${name}`),
  );
  for (const path of [...paths.sort(), 'package.json', 'package-lock.json', 'esbuild.config.mjs']) {
    if (fs.statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(fs.readFileSync(path));
  }
  return hash.digest('hex').slice(0, 12);
}

async function compileSchemas() {
  const ajv = new Ajv({ allErrors: true, verbose: true, strict: false, inlineRefs: false, code: { source: true } });
  for (const name of SCHEMAS)
    ajv.addSchema(JSON.parse(fs.readFileSync(`schemas/${name}.schema.json`, 'utf8')), `${name}.schema.json`);
  const contents = standalone(ajv, Object.fromEntries(SCHEMAS.map((name) => [name, `${name}.schema.json`])));
  await build({ ...common, stdin: { contents, resolveDir: '.' }, outfile: 'dist/validators.cjs' });
}

/** A bundle is the text of one function, in ASCII, which adapters/bundles/load.ts compiles and calls. */
async function bundle(name, options) {
  const { outputFiles } = await build({ ...common, minify: true, legalComments: 'none', write: false, ...options });
  const ascii = outputFiles[0].text.replace(
    /[^\0-\x7f]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  fs.writeFileSync(
    `dist/bundles/${name}.js`,
    `(function(module,exports,require,__dirname,loadBundle){"use strict";${ascii}\n})`,
  );
}

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist/bundles', { recursive: true });
await compileSchemas();

const libraries = new Map();
const own = {
  plugins: [lazyImports(libraries)],
  define: { BUILD: JSON.stringify(buildId()), 'import.meta.dirname': '__dirname' },
};
await Promise.all(Object.entries(BUNDLES).map(([name, entry]) => bundle(name, { ...own, entryPoints: [entry] })));
await Promise.all([
  ...[...libraries].map(([name, lines]) =>
    bundle(name, { stdin: { contents: [...lines].join('\n'), resolveDir: '.' } }),
  ),
  build({
    ...common,
    ...own,
    minify: true,
    entryPoints: ['adapters/cli/bin.ts'],
    banner: { js: '#!/usr/bin/env node' },
    outfile: 'dist/hardgate.cjs',
  }),
  build({ ...common, ...own, entryPoints: ['adapters/bundles/load.ts'], outfile: 'dist/load.cjs' }),
  build({
    ...common,
    entryPoints: ['adapters/images/worker.ts'],
    external: ['sharp'],
    outfile: 'dist/image-worker.cjs',
  }),
]);
fs.chmodSync('dist/hardgate.cjs', 0o755);

// Loading each bundle once leaves its code cache beside it.
const { loadBundle } = await import('./dist/load.cjs');
for (const name of [...Object.keys(BUNDLES), ...libraries.keys()]) loadBundle(name);
const names = Object.keys(loadBundle('library')).join(', ');
fs.writeFileSync(
  'dist/index.js',
  `import { loadBundle } from './load.cjs';\n\nexport const { ${names} } = loadBundle('library');\n`,
);

if (!process.argv.includes('--quick'))
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
