// Real bash is the oracle. The lines use only stub programs and plain file tools, on names inside a scratch folder.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { memoryFiles } from '../../../engine/memory-files.ts';
import { readLine } from '../../../engine/shell/line.ts';
import { isKnown, maySplit, piecesOf } from '../../../engine/shell/text.ts';
import { Unknown } from '../../../engine/value.ts';

const START = { 'a.txt': 'A\n', 'b.txt': 'B\n', 'sub/c.txt': 'C\n' };
const STUBS = { pass: 0, fail: 1 };

const pick = (...choices) => fc.constantFrom(...choices);
const template = (texts, ...parts) => fc.tuple(...parts).map((values) => String.raw({ raw: texts }, ...values));
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const word = pick(
  'x',
  '"y z"',
  "'$v'",
  '$v',
  '"$v"',
  '${v}s',
  '${v:-d}',
  '${v%.txt}',
  '*.txt',
  'p{1,2}',
  'a\\ b',
  'k=v',
);
const file = pick('f', 'g', 'a.txt', '"h i"', 'sub/f', '"$v"');
const value = pick('one', 'b.txt', '"m n"');
const simple = fc.oneof(
  template`${pick('pass', 'fail', 'env K=1 pass', 'command fail', 'timeout 9 pass')} ${word} ${word}`,
  template`v=${value}`,
  template`cd ${pick('sub', 'new', '"$HOME"')}`,
  template`mkdir -p ${pick('new', 'sub')}`,
  template`${pick('echo', "printf '%s,'", 'pass')} ${word} ${pick('>', '>>')} ${file}`,
  template`echo ${word} | tee ${file}`,
  template`${pick('cp', 'mv')} ${file} ${file}`,
  template`touch ${file}`,
  template`{ cat > ${file} <<E\n$v and \\$v\nE\n}`,
  template`echo ${value} | xargs pass`,
  template`find . -name c.txt -exec pass {} \\;`,
);
const { step } = fc.letrec((tie) => {
  const inner = tie('step');
  return {
    step: fc.oneof(
      { maxDepth: 3, depthSize: 'large' },
      simple,
      template`${inner} ${pick('&&', '||', ';')} ${inner}`,
      template`( ${inner} )`,
      template`{ ${inner}; } ${pick('', '> out')}`,
      template`if ${inner}; then ${inner}; else ${inner}; fi`,
      template`for v in ${value} ${word}; do ${inner}; done`,
      template`case $v in one) ${inner};; *) ${inner};; esac`,
      template`pass "$( ${inner} )"`,
      template`${pick('eval', 'bash -c')} ${inner.map(quote)}`,
      inner.map((body) => `{ f${body.length}() { ${body}; }; f${body.length}; }`),
    ),
  };
});

function filesBelow(folder) {
  const paths = fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return Object.fromEntries(
    paths.filter((path) => fs.statSync(path).isFile()).map((path) => [path, fs.readFileSync(path, 'utf8')]),
  );
}

/** Whether a command effect could be this run of a stub, given that an unknown part may be anything. */
function covers({ program, args, cwd }, run) {
  const source = (text) =>
    piecesOf(text)
      .map((piece) => piece.replace(/[^\w\s]/g, '\\$&'))
      .join('.*');
  const rest = args.map((arg) => (maySplit(arg) ? '.*' : `\\|${source(arg)}`)).join('');
  return new RegExp(`^${source(cwd)}\\|${source(program)}${rest}$`, 's').test(run);
}

test('what bash runs and writes is among the effects', { timeout: 120_000 }, async () => {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'hardgate-bash-')));
  onTestFinished(() => fs.rmSync(base, { recursive: true }));
  const [bin, log, root] = ['bin', 'log', 'project'].map((name) => join(base, name));
  fs.mkdirSync(bin);
  for (const [name, status] of Object.entries(STUBS)) {
    const script = `#!/bin/sh\n{ printf '%s' "$PWD"; printf '|%s' ${name} "$@"; printf '\\0'; } >> '${log}'\nexit ${status}\n`;
    fs.writeFileSync(join(bin, name), script, { mode: 0o755 });
  }

  const lines = await fc.sample(template`export v=one; ${step}; ${step}; ${simple}`, {
    seed: 1,
    numRuns: Number(process.env.LINES_TO_COMPARE ?? 300),
  });
  let understood = 0;
  for (const line of lines) {
    fs.rmSync(root, { recursive: true, force: true });
    fs.mkdirSync(join(root, 'sub'), { recursive: true });
    for (const [name, text] of Object.entries(START)) fs.writeFileSync(join(root, name), text);
    fs.writeFileSync(log, '');
    const before = filesBelow(root);
    const effects = readLine(line, root, { files: memoryFiles(before), home: root, temporary: [base] });
    spawnSync('bash', ['--norc', '-c', line], {
      cwd: root,
      env: { PATH: `${bin}:/usr/bin:/bin`, HOME: root },
      stdio: 'ignore',
    });

    expect(
      effects.filter(({ kind }) => kind === 'unreadable'),
      line,
    ).toEqual([]);
    const commands = effects.filter(({ kind }) => kind === 'command');
    for (const run of fs.readFileSync(log, 'utf8').split('\0').slice(0, -1)) {
      expect(
        commands.some((command) => covers(command, run)),
        `${line}\nran ${run}`,
      ).toBe(true);
    }
    // An unresolved path is opaque: it has no effect of its own.
    if (!commands.every(({ cwd, args, program }) => isKnown(cwd) && (program === 'pass' || args.every(isKnown))))
      continue;
    understood++;
    for (const [path, text] of Object.entries(filesBelow(root))) {
      if (before[path] === text) continue;
      const contents = effects.flatMap((effect) =>
        effect.kind === 'write' && effect.path === path ? [effect.content()] : [],
      );
      const fits = (content) => (content instanceof Unknown ? true : Buffer.from(content).toString() === text);
      expect(contents.some(fits), `${line}\nwrote ${path}: ${text}`).toBe(true);
    }
  }
  expect(understood).toBeGreaterThan(lines.length * 0.9);
});
