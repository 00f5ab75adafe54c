import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { blocksOf } from '../docs/pages.js';
import { bad, blog, good, MANIFEST } from '../support/blog.js';
import { CHECKOUT, project } from '../support/project.js';

/** A copy of the working tree as a repository, so that building it leaves the checkout's dist/ alone. */
function source(p) {
  const names = p
    .spawn('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: CHECKOUT })
    .stdout.split('\0');
  for (const name of names.filter((name) => name && fs.existsSync(`${CHECKOUT}/${name}`))) {
    fs.mkdirSync(dirname(p.path(name)), { recursive: true });
    fs.copyFileSync(`${CHECKOUT}/${name}`, p.path(name));
  }
  p.commit();
  return p;
}

const npm = (p, ...args) => {
  const run = p.spawn('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], {
    env: process.env,
    timeout: 500_000,
  });
  expect(run.code, run.output).toBe(0);
  return run.stdout;
};

const ROUTES = {
  'a git URL': (repository) => `git+file://${encodeURI(repository.root)}`,
  'npm pack': (repository) => {
    repository.link(`${CHECKOUT}/node_modules`, 'node_modules');
    return repository.path(npm(repository, 'pack', '--silent').trim().split('\n').at(-1));
  },
};

const USER = `import { type Report, check, evaluate, hook } from 'hardgate';
const report: Report = check({ paths: ['${MANIFEST}'] });
// @ts-expect-error a verdict is one of three words
const never: 'allow' = report.verdict;
console.log(report.verdict, evaluate({ '<': [1, 2] }, null), hook({}).code);
`;

test.each(Object.keys(ROUTES))(
  'installed from %s, the command and the typed library work',
  { timeout: 600_000 },
  (route) => {
    const p = blog({ 'package.json': { private: true, type: 'module' }, [MANIFEST]: bad, 'use.ts': USER });
    npm(p, 'install', ROUTES[route](source(project())));
    const hardgate = (...args) => p.spawn(p.path('node_modules/.bin/hardgate'), args).code;
    expect([hardgate('init', '--pack', 'git'), hardgate('check'), hardgate('try', '--bash', 'git push -f')]).toEqual([
      0, 1, 2,
    ]);

    const compiled = p.spawn(`${CHECKOUT}/node_modules/.bin/tsc`, ['--strict', '--module', 'nodenext', 'use.ts']);
    expect(compiled).toMatchObject({ code: 0, output: '' });
    p.write(MANIFEST, good);
    expect(p.spawn(process.execPath, ['use.js']).output).toBe('pass true 2\n');

    fs.cpSync(`${CHECKOUT}/examples/blog`, p.path('blog'), { recursive: true });
    expect(p.spawn(p.path('node_modules/.bin/hardgate'), ['check'], { cwd: 'blog' }).code).toBe(0);
  },
);

test("on a fresh clone, the README's first commands show the gate and install it", { timeout: 600_000 }, () => {
  const clone = source(project());
  const prefix = clone.path('../global');
  const [{ body }] = blocksOf('README.md');
  const lines = body.replace(/^npm test.*/m, '');
  const env = { ...process.env, npm_config_prefix: prefix, npm_config_prefer_offline: 'true' };
  const run = clone.spawn('sh', ['-ec', lines], { env, timeout: 500_000 });
  expect(run, run.output).toMatchObject({ code: 0, stdout: expect.stringContaining('block G07b') });
  expect(blog({ [MANIFEST]: bad }).spawn(`${prefix}/bin/hardgate`, ['check']).code).toBe(1);
});
