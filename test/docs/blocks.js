// How each kind of fenced block is put to the test. `p` is the project that the page's blocks share.
import { existsSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parse, stringify } from 'yaml';
import { bad, blog, CONFIG, good, MANIFEST } from '../support/blog.js';
import { CHECKOUT, project } from '../support/project.js';

const inCheckout = (path) => parse(readFileSync(`${CHECKOUT}/${path}`, 'utf8'));

/** Runs the lines in one shell. Each must exit 0, unless its comment starts with `exit N`. Returns what they printed. */
function runLines(p, lines) {
  const codeOf = (line) => Number(/# exit (\d)/.exec(line)?.[1] ?? 0);
  const script = lines.map((line) => `${line}\necho $? >> ../codes`).join('\n');
  const { output } = p.spawn('bash', ['-c', `exec 2>&1; : > ../codes\n${script}`]);
  expect(p.read('../codes').trim().split('\n').map(Number), output).toEqual(lines.map(codeOf));
  return output;
}

/** `run` must succeed while the blog is in order, and fail once it is not. */
function expectToGate(files, run) {
  const p = blog(files);
  p.install();
  p.hardgate(['lock']);
  for (const manifest of [good, bad]) {
    p.write(MANIFEST, manifest);
    const { code, output } = run(p);
    expect(code === 0, output).toBe(manifest === good);
  }
}

/** The rules load beside G07b, which they may name. */
function expectToLoad(files) {
  const p = blog(files);
  expect(p.hardgate(['explain', 'G07b'])).toMatchObject({ code: 0 });
}

function workflow(_, body) {
  const p = project({ '.github/workflows/gate.yml': body });
  expect(p.hardgate(['doctor', '.github'])).toMatchObject({ code: 0 });
  const ours = Object.values(parse(body).jobs)
    .flatMap(({ steps }) => steps)
    .filter(({ uses }) => uses.includes('/hardgate/'));
  expect(ours).not.toEqual([]);
  for (const step of ours) {
    const { inputs } = inCheckout(`${/\/hardgate\/(.*)@/.exec(step.uses)[1]}/action.yml`);
    expect(Object.keys(inputs)).toEqual(expect.arrayContaining(Object.keys(step.with)));
  }
}

const linesOf = (body) => body.trimEnd().split('\n');

export const KINDS = {
  text() {},

  sh: (p, body) => runLines(p, linesOf(body)),

  console(p, body) {
    const commands = linesOf(body).flatMap((line) => (line.startsWith('$ ') ? line.slice(2) : []));
    expect(runLines(p, commands)).toBe(body.replace(/^\$ .*\n/gm, ''));
  },

  'sh script'(_, body) {
    const doctor = (script) => project({ 'a.sh': script }).hardgate(['doctor', 'a.sh']).code;
    expect([doctor(body), doctor(body.replace(/^#.*/gm, ''))]).toEqual([0, 1]);
  },

  // These build, test or start the checkout itself. test/e2e/package.test.js and test/hosts/ run those that install it.
  'sh checkout'(_, body) {
    const { scripts } = inCheckout('package.json');
    for (const [, name] of body.matchAll(/npm (?:--prefix \S+ )?run ([\w:]+)/g)) expect(scripts).toHaveProperty(name);
    for (const [path] of body.matchAll(/\b(?:test|dist)\/[\w/.]+|\w+\.config\.mjs/g))
      expect(existsSync(`${CHECKOUT}/${path}`), path).toBe(true);
  },

  'yaml rule'(p, body) {
    const path = /^# (\.hardgate\/\S+)/.exec(body)?.[1];
    if (path) p.write(path, body);
    expect(project({ '.hardgate/rules/a.yaml': body }).hardgate(['test'])).toMatchObject({ code: 0 });
  },

  'yaml fragment': (_, body) => expectToLoad({ '.hardgate/rules/a.yaml': body }),

  'yaml config': (_, body) => expectToLoad({ [CONFIG]: body }),

  'yaml workflow': workflow,

  'yaml steps': (p, body) =>
    workflow(p, stringify({ on: 'push', jobs: { a: { 'runs-on': 'ubuntu-latest', steps: parse(body) } } })),

  'yaml gitlab'(_, body) {
    const { script, after_script, artifacts } = parse(body).hardgate;
    const env = { CI_NODE_INDEX: '1', CI_NODE_TOTAL: '1', CI_JOB_ID: `hardgate-test-${process.pid}` };
    expectToGate({ 'package.json': {} }, (p) => {
      const run = (lines) => p.spawn('sh', ['-ec', lines.filter((line) => line !== 'npm ci').join('\n')], { env });
      const job = run(script);
      run(after_script);
      expect(p.read(artifacts.reports.junit)).toContain('<testsuite');
      return job;
    });
  },

  'yaml pre-commit'(_, body) {
    const offered = inCheckout('.pre-commit-hooks.yaml');
    for (const { id } of parse(body).repos[0].hooks) {
      const [script, ...args] = offered.find((hook) => hook.id === id).entry.split(' ');
      expectToGate({}, (p) => p.spawn(`${CHECKOUT}/${script}`, args));
    }
  },

  'json package': (_, body) =>
    expectToGate({ 'package.json': { scripts: { build: 'true', ...JSON.parse(body).scripts } } }, (p) =>
      p.spawn('npm', ['run', '--no-update-notifier', 'prepublishOnly']),
    ),

  'json hook'(p, body) {
    const answerTo = (code) => {
      p.write('../bin/python3.sh', `#!/bin/sh\ntest -n "$1" && exit ${code}`);
      const { command } = JSON.parse(body.replace('python3', 'python3.sh'));
      return p.spawn('sh', ['-c', command], { env: { CLAUDE_PROJECT_DIR: p.root } }).code;
    };
    expect([answerTo(0), answerTo(1)]).toEqual([0, 2]);
  },

  js: (_, body) => expectToGate({ 'use.mjs': body }, (p) => p.spawn(process.execPath, ['use.mjs'])),
};
