import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withPatches } from '../../../adapters/hosts/tools.ts';
import { Unknown } from '../../../engine/value.ts';
import { effectsOf, outcomes, patchOf, worldOf } from './calls.js';

const apply = (patch, files, host = 'codex') =>
  effectsOf(host, 'apply_patch', host === 'codex' ? { command: patch } : patch, files);
const UNKNOWN = expect.stringMatching(/^unknown: .*resend the patch/);

test.each([
  ['no @@ line', 'a\nb\n', '-a\n+A', 'A\nb\n'],
  ['the first match', 'x\nx\n', '@@\n-x\n+y', 'y\nx\n'],
  ['each chunk after the last', 'x\nm\nx\n', '@@\n-m\n+M\n@@\n-x\n+y', 'x\nM\ny\n'],
  ['an anchor', 'x\nf\nx\n', '@@ f\n-x\n+y', 'x\nf\ny\n'],
  ['an anchor without its indent', 'x\n  f\nx\n', '@@ f\n-x\n+y', 'x\n  f\ny\n'],
  ['the end of the file', 'x\nx\n', '@@\n-x\n+y\n*** End of File', 'x\ny\n'],
  ['blank context without its space', 'a\n\nb\n', '@@\n a\n\n-b\n+B', 'a\n\nB\n'],
  ['a blank line after the chunk', 'a\nb\n', '@@\n-a\n+A\n', 'A\nb\n'],
  ['context that looks like a header', 'a\n*** Add File: q\n', '@@\n-a\n *** Add File: q', '*** Add File: q\n'],
  ['CRLF', 'a\r\nb\r\n', '@@\r\n-a\r\n+A\r\n b\r', 'A\nb\n'],
  ['a byte order mark', '\ufeffa\nb\n', '@@\n-a\n+A', 'A\nb\n'],
  ['every line removed', 'a\n', '@@\n-a', ''],
  ['a loose match', '  a\n', '@@\n-a\n+A', UNKNOWN],
  ['no match', 'a\n', '@@\n-b\n+B', UNKNOWN],
  ['chunks out of order', 'a\nb\n', '@@\n-b\n+B\n@@\n-a\n+A', UNKNOWN],
  ['no context', 'a\n', '@@ a\n+b', UNKNOWN],
  ['an anchor that is not there', 'a\n', '@@ -1 +1 @@\n-a\n+A', UNKNOWN],
  ['a loose match above the exact one', ' a\na\n', '@@\n-a\n+A', ' a\nA\n', UNKNOWN],
  ['a loose anchor above the exact one', ' f\nx\nf\nx\n', '@@ f\n-x\n+y', ' f\nx\nf\ny\n', ' f\ny\nf\nx\n'],
  ['a byte order mark before a repeated line', '\ufeffa\na\n', '@@\n-a\n+A', 'a\nA\n', 'A\na\n'],
  ['no last line end', 'a\nb', '@@\n-a\n+A', 'A\nb\n', 'A\nb'],
  ['a blank last line', 'a\n\n', '@@\n-a\n+A', 'A\n\n', 'A\n'],
])('update: %s', (_, f, chunks, codex, copilot = codex) => {
  const patch = patchOf(`*** Update File: f\n${chunks}`);
  expect(outcomes(apply(patch, { f }))).toEqual({ '/p/f': codex });
  expect(outcomes(apply(patch, { f }, 'copilot'))).toEqual({ '/p/f': copilot });
});

test.each([
  [
    ['*** Add File: n\n+1\n+', '*** Delete File: f', '*** Add File: e'],
    { '/p/n': '1\n\n', '/p/f': '(delete)', '/p/e': '' },
  ],
  [['*** Update File: f\n*** Move to: d/g\n-a\n+A'], { '/p/f': '(delete)', '/p/d/g': 'A\nb\n' }],
  [['*** Update File: f\n*** Move to: g'], { '/p/f': '(delete)', '/p/g': 'a\nb\n' }],
  [['*** Update File: f\n-b\n+B', '*** Update File: ./f\n-a\n+A'], { '/p/f': 'A\nB\n' }],
  [['*** Add File: n\n+1', '*** Update File: n\n-1\n+2'], { '/p/n': '2\n' }],
  [['*** Delete File: f', '*** Add File: f\n+1'], { '/p/f': '1\n' }],
  [['*** Delete File: f', '*** Update File: f\n-a\n+A'], { '/p/f': expect.stringMatching(/does not exist/) }],
])('sections %j', (sections, expected) => {
  expect(outcomes(apply(patchOf(...sections), { f: 'a\nb\n' }))).toEqual(expected);
});

test('only an update in place keeps the rest of a file', () => {
  const patch = patchOf('*** Update File: a\n-a', '*** Add File: b', '*** Update File: c\n*** Move to: d');
  const partial = apply(patch).filter((effect) => effect.partial);
  expect(partial.map((effect) => effect.path)).toEqual(['/p/a']);
});

test('a patch may come wrapped in a heredoc', () => {
  expect(outcomes(apply(`<<'EOF'\n${patchOf('*** Add File: n\n+1')}EOF\n`))).toEqual({ '/p/n': '1\n' });
});

test.each([
  ['--- a/f\n+++ b/f', /Begin Patch/],
  ['*** Begin Patch\n*** Add File: f\n+1', /End Patch/],
  [patchOf('*** Rename File: f'), /line 2/],
  [patchOf('*** Add File: f\n+1\n2'), /line 4/],
  [patchOf('*** Delete File: f\n-1'), /line 3/],
  [patchOf('*** Update File: f\n*** Move to: g\n@@\nx'), /line 5/],
  [patchOf('*** Update File: f\n*** Move to: ./f\n-a'), /onto itself/],
])('cannot read %j', (patch, cause) => {
  expect(apply(patch)).toEqual([{ kind: 'unreadable', cause: expect.stringMatching(cause), fix: expect.any(String) }]);
});

describe('in a shell line', () => {
  const patch = patchOf('*** Update File: f\n-a\n+A');
  const files = { f: 'a\n', 'sub/f': 'a\nsub\n' };

  test.each([
    [`apply_patch <<'EOF'\n${patch}EOF`, { '/p/f': 'A\n' }],
    [`applypatch '${patch}'`, { '/p/f': 'A\n' }],
    [`cd sub && apply_patch <<'EOF'\n${patch}EOF`, { '/p/sub/f': 'A\nsub\n' }],
    [`cp sub/f f; apply_patch '${patch}'`, { '/p/f': 'A\nsub\n', '/p/sub/f': '(read)' }],
    [`echo '${patch}'`, {}],
  ])('%j', (command, expected) => {
    expect(outcomes(effectsOf('codex', 'Bash', { command }, files))).toEqual(expected);
  });

  test.each([{}, { stdin: new Unknown('a pipe') }, { args: [patch], cwd: new Unknown('cd $X') }])(
    'is unreadable (%#)',
    (more) => {
      const command = { kind: 'command', program: 'apply_patch', args: [], cwd: '/p', ...more };
      expect(withPatches([command], worldOf(files)).map((effect) => effect.kind)).toEqual(['command', 'unreadable']);
    },
  );
});

describe('properties', () => {
  const SEED = { seed: 8, numRuns: 500 };

  test('a patch made from a change gives that change', async () => {
    const line = fc.tuple(
      fc.constantFrom(' ', '-', '+'),
      fc.constantFrom('', 'a', ' a', '@@', '+', '*** End Patch', 'é$&'),
    );
    const property = fc.property(fc.array(line), (lines) => {
      const without = (mark) => `top\n${lines.flatMap(([own, text]) => (own === mark ? [] : `${text}\n`)).join('')}`;
      const patch = patchOf('*** Update File: f\n@@\n top', ...lines.map((parts) => parts.join('')));
      expect(outcomes(apply(patch, { f: without('+') }))).toEqual({ '/p/f': without('-') });
    });
    await fc.assert(property, SEED);
  });

  test('any text is either unreadable or accounts for every file that it names', async () => {
    const headers = ['Add', 'Update', 'Delete'].flatMap((verb) =>
      ['f', 'g'].map((name) => `*** ${verb} File: ${name}`),
    );
    const parts = [
      ...headers,
      '*** Move to: h',
      '*** End of File',
      '*** End Patch',
      '@@',
      '@@ a',
      '',
      ' a',
      '-a',
      '+b',
    ];
    const line = fc.oneof(
      { weight: 12, arbitrary: fc.constantFrom(...parts) },
      fc.string({ unit: 'binary', maxLength: 4 }),
    );
    const property = fc.property(fc.constantFrom(...headers), fc.array(line, { maxLength: 6 }), (first, rest) => {
      const effects = apply(patchOf(first, ...rest), { f: 'a\na\n' });
      if (effects[0].kind === 'unreadable') return;
      for (const text of [first, ...rest].filter((text) => / File: |Move to/.test(text))) {
        expect(outcomes(effects)[`/p/${text.at(-1)}`]).toBeTypeOf('string');
      }
    });
    await fc.assert(property, { ...SEED, numRuns: 3000 });
  });
});
