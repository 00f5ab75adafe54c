// Builds dist/. With --quick it leaves out the type declarations, and with --readable it does not minify.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { entryModules, lazyImports } from './adapters/bundles/lazy-imports.ts';
import { SPLIT_LIBRARY } from './adapters/bundles/plan.ts';

process.chdir(import.meta.dirname);

/** These start a process or a thread, or serve the build, and so are not loaded as bundles. */
const UNBUNDLED = [
  'adapters/bundles/lazy-imports.ts',
  'adapters/bundles/plan.ts',
  'adapters/cli/bin.ts',
  'adapters/bundles/load.ts',
  'adapters/images/worker.ts',
  'adapters/images/measure.ts',
  'adapters/mcp/watchdog-thread.ts',
];
const SCHEMAS = ['rule', 'config', 'lock'];
const common = {
  bundle: true,
  platform: 'node',
  target: 'node26',
  format: 'cjs',
  mainFields: ['module', 'main'],
  minify: !process.argv.includes('--readable'),
  logLevel: 'warning',
};

const filesIn = (...tops) =>
  tops
    .flatMap((top) => fs.readdirSync(top, { recursive: true }).map((name) => `${top}/${name.replaceAll('\\', '/')}`))
    .filter((path) => /\.(ts|js|json)$/.test(path))
    .sort();

/** Changes whenever anything that goes into the build does. */
function buildId() {
  const hash = createHash('sha256');
  for (const path of [...filesIn('engine', 'adapters', 'schemas'), 'package.json', 'esbuild.config.mjs'])
    hash.update(fs.readFileSync(path));
  if (fs.existsSync('package-lock.json')) hash.update(fs.readFileSync('package-lock.json'));
  return hash.digest('hex').slice(0, 12);
}

async function compileSchemas() {
  const ajv = new Ajv({ allErrors: true, verbose: true, strict: false, inlineRefs: false, code: { source: true } });
  for (const name of SCHEMAS)
    ajv.addSchema(JSON.parse(fs.readFileSync(`schemas/${name}.schema.json`, 'utf8')), `${name}.schema.json`);
  const contents = standalone(ajv, Object.fromEntries(SCHEMAS.map((name) => [name, `${name}.schema.json`])));
  await build({ ...common, stdin: { contents, resolveDir: '.' }, minify: false, outfile: 'dist/validators.cjs' });
}

/** A bundle is the text of one function, in ASCII, which adapters/bundles/load.ts compiles and calls. Returns its inputs. */
async function bundle(name, contents, options) {
  const { outputFiles, metafile } = await build({
    ...common,
    ...options,
    stdin: { contents, resolveDir: '.' },
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const ascii = outputFiles[0].text.replace(
    /[^\0-\x7f]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  fs.writeFileSync(
    `dist/bundles/${name}.js`,
    `(function(provide,require,__dirname,loadBundle){"use strict";${ascii}\n})`,
  );
  return Object.keys(metafile.inputs);
}

/** The licences of the packages that were bundled, which must travel with their code. */
function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const noticeOf = (folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'));
    const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `# ${name} ${version}\n\n${file ? fs.readFileSync(`${folder}/${file}`, 'utf8') : license}\n`;
  };
  return [...folders].sort().map(noticeOf).join('\n');
}

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist/bundles', { recursive: true });
await compileSchemas();

const define = { BUILD: JSON.stringify(buildId()), 'import.meta.dirname': '__dirname' };
const split = { define, plugins: [lazyImports({ isSplit: true })] };
const whole = { ...common, define, plugins: [lazyImports({ isSplit: false })] };
const entries = entryModules([
  ...filesIn('engine', 'adapters').filter((path) => path.endsWith('.ts') && !UNBUNDLED.includes(path)),
  ...filesIn(SPLIT_LIBRARY).filter((path) => path.endsWith('.js')),
]);
const inputs = await Promise.all(
  [...entries].map(([name, contents]) => bundle(name, contents, name.startsWith('lib-') ? {} : split)),
);
await Promise.all([
  build({
    ...whole,
    entryPoints: ['adapters/cli/bin.ts'],
    banner: { js: '#!/usr/bin/env node' },
    outfile: 'dist/hardgate.cjs',
  }),
  build({ ...whole, entryPoints: ['adapters/bundles/load.ts'], outfile: 'dist/load.cjs' }),
  build({ ...whole, entryPoints: ['adapters/mcp/watchdog-thread.ts'], outfile: 'dist/watchdog-thread.cjs' }),
  build({
    ...common,
    entryPoints: ['adapters/images/worker.ts'],
    external: ['sharp'],
    outfile: 'dist/image-worker.cjs',
  }),
]);
fs.chmodSync('dist/hardgate.cjs', 0o755);
fs.writeFileSync('dist/LICENSES.md', licencesOf(inputs.flat()));

// Loading each bundle once leaves its code cache beside it.
const { loadBundle } = (await import('./dist/load.cjs')).default;
for (const name of entries.keys()) loadBundle(name);
const names = Object.keys(loadBundle('library').library).join(', ');
fs.writeFileSync(
  'dist/index.js',
  `import bundles from './load.cjs';\n\nbundles.loadBundle('core').assertRuntime();\n\nexport const { ${names} } = bundles.loadBundle('library').library;\n`,
);

if (!process.argv.includes('--quick'))
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
