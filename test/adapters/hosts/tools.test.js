import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../../adapters/hosts/hosts.ts';
import { Failure } from '../../../engine/failure.ts';
import { callPayload, effectsOf, outcomes, patchOf } from './calls.js';

const unknown = (advice) => expect.stringMatching(new RegExp(`^unknown: .*${advice}`));

test.each([
  ['claude', 'Write', { file_path: '/p/a', content: 'new' }, { '/p/a': 'new' }],
  ['claude', 'Write', { file_path: '~/x/../a', content: '' }, { '/home/u/a': '' }],
  ['claude', 'Write', { file_path: 'c:\\p\\a', content: 'new' }, { 'C:/p/a': 'new' }],
  ['claude', 'Write', { path: 'a', file_text: 'new' }, { '/p/a': 'new' }],
  ['claude', 'Edit', { path: 'a', old_str: 'one', new_str: '1' }, { '/p/a': '1\ntwo\n' }],
  ['claude', 'Edit', patchOf('*** Delete File: a'), { '/p/a': '(delete)' }],
  ['claude', 'apply_patch', { command: patchOf('*** Delete File: a') }, { '/p/a': '(delete)' }],
  ['claude', 'Read', { file_path: '/p/a' }, { '/p/a': '(read)' }],
  ['claude', 'Grep', { pattern: 'x', path: 'a' }, { '/p/a': '(read)' }],
  ['claude', 'Grep', { pattern: 'x' }, {}],
  ['claude', 'toString', {}, {}],
  ['codex', 'view_image', { path: 'a' }, { '/p/a': '(read)' }],
  ['gemini', 'write_file', { file_path: 'a', content: 'new' }, { '/p/a': 'new' }],
  ['gemini', 'write_file', { file_path: '@d/a%20b', content: 'new' }, { '/p/d/a b': 'new' }],
  ['gemini', 'write_file', { file_path: '@types/100%', content: 'new' }, { '/p/@types/100%': 'new' }],
  ['gemini', 'replace', { file_path: 'a', old_string: 'two\n', new_string: '2' }, { '/p/a': 'one\n2\n' }],
  [
    'gemini',
    'replace',
    { file_path: 'a', old_string: 'o', new_string: '0', allow_multiple: true },
    { '/p/a': '0ne\ntw0\n' },
  ],
  ['gemini', 'replace', { file_path: 'a', old_string: ' one', new_string: '1' }, { '/p/a': unknown('exact text') }],
  ['gemini', 'replace', { file_path: 'deep', old_string: 'x', new_string: 'y' }, { '/p/d/e/deep': 'y' }],
  ['gemini', 'replace', { file_path: 'deep', old_string: '', new_string: 'y\n' }, { '/p/deep': 'y\n' }],
  [
    'gemini',
    'replace',
    { file_path: 'none', old_string: 'x', new_string: 'y' },
    { '/p/none': unknown('does not exist') },
  ],
  ['gemini', 'read_file', { file_path: '@a' }, { '/p/a': '(read)' }],
  ['gemini', 'read_many_files', { include: ['a', '**/b*'] }, { '/p/a': '(read)', '/p/b': '(read)' }],
  ['copilot', 'create', '{"path":"b","file_text":"new"}', { '/p/b': 'new' }],
  ['copilot', 'edit', { path: 'a', old_str: 'one' }, { '/p/a': '\ntwo\n' }],
  ['copilot', 'edit', { path: 'a', old_str: 'o', new_str: '0' }, { '/p/a': unknown('2 times') }],
  ['copilot', 'view', { path: 'a' }, { '/p/a': '(read)' }],
  ['copilot', 'grep', { paths: ['a'] }, { '/p/a': '(read)' }],
])('%s %s %j', (host, tool, input, expected) => {
  const files = { a: 'one\ntwo\n', 'd/e/deep': 'x', 'node_modules/deep': 'x', '@types/t': '' };
  expect(outcomes(effectsOf(host, tool, input, files))).toEqual(expected);
});

test.each([
  ['claude', 'Bash', {}, '/p'],
  ['claude', 'Monitor', {}, '/p'],
  ['codex', 'Bash', {}, '/p'],
  ['gemini', 'run_shell_command', { dir_path: 'sub' }, '/p/sub'],
  ['copilot', 'bash', {}, '/p'],
])('%s %s runs a shell line', (host, tool, more, cwd) => {
  expect(effectsOf(host, tool, { command: 'git push', ...more })).toMatchObject([
    { program: 'git', args: ['push'], cwd },
  ]);
});

test.each([
  ['claude', 'PowerShell'],
  ['copilot', 'powershell'],
])('%s %s is a foreign shell', (host, tool) => {
  expect(effectsOf(host, tool, { command: 'npm publish' })).toMatchObject([
    { kind: 'unreadable', foreign: 'npm publish' },
  ]);
});

test.each([
  ['claude', 'Write', { file_path: '/p/a' }, /content/],
  ['claude', 'Bash', { command: ['ls'] }, /command/],
  ['claude', 'Edit', null, /path/],
  ['codex', 'apply_patch', {}, /command/],
  ['gemini', 'write_file', { content: '' }, /file_path/],
])('%s %s %j lacks a field', (host, tool, input, field) => {
  expect(() => effectsOf(host, tool, input)).toThrow(Failure);
  expect(() => effectsOf(host, tool, input)).toThrow(field);
});

test.each([
  ['Read', true],
  ['Glob', true],
  ['Bash', false],
  ['Write', false],
])('%s is read-only: %s', (tool, readOnly) => {
  expect(HOSTS.claude.read(callPayload('claude', tool, {}), '/').call.readOnly).toBe(readOnly);
});

test.each([
  ['claude', 'Edit', { file_path: '/p/a', old_string: 'a', new_string: 'b' }],
  ['codex', 'apply_patch', { command: patchOf('*** Update File: a\n-a\n+b') }],
])('%s %s touches no file until its content is asked for', (host, tool, input) => {
  const effects = HOSTS[host].read(callPayload(host, tool, input), '/').call.effects({ home: '/home/u' });
  expect(effects).toMatchObject([{ kind: 'write', path: '/p/a', partial: true }]);
});

describe("Claude Code's edits", () => {
  const after = (tool, before, input) =>
    outcomes(
      effectsOf('claude', tool, { file_path: 'f', notebook_path: 'f', ...input }, before === null ? {} : { f: before }),
    )['/p/f'];

  test.each([
    ['every match', 'x x\n', 'x', 'y', 'y y\n', true],
    ['a new file', null, '', 'made\n', 'made\n'],
    ['a blank file', '\t\n', '', 'made\n', 'made\n'],
    ['CRLF in the file', 'p\r\nq\r\nr\r\n', 'p\nq', 'P\nQ', 'P\nQ\nr\n'],
    ['CRLF in the edit', 'p\r\nq\r\n', 'p\r\nq', 'P\r\nQ', 'P\nQ\n'],
    ['UTF-16', Buffer.from('\ufeffp\n', 'utf16le'), 'p', 'q', 'q\n'],
    ['curly double quotes', 'the “old” one', 'the "old"', 'a ("new") o\'clock', "a (“new”) o'clock one"],
    ['curly single quotes', 'don’t go', "don't", "won't 'ever' \"x\"", 'won’t ‘ever’ "x" go'],
    ['straight quotes in the file', 'k: "v"', '“v”', '“w”', 'k: “w”'],
    ['a deletion takes the line end', 'p q\nr\n', ' q', '', 'pr\n'],
    ['a deletion inside a line', 'p q r\n', 'q', '', 'p  r\n'],
    ['deleting every match', 'q\npq r\nq\n', 'q', '', 'pq r\n', true],
    ['dollar signs', 'p\n', 'p', '$&$1$$', '$&$1$$\n'],
    ['no match', 'p\n', 'q', 'r', unknown('exact text')],
    ['two matches', 'p p\n', 'p', 'q', unknown('match once')],
    ['no file', null, 'p', 'q', unknown('does not exist')],
    ['no old text', 'p\n', '', 'q', unknown('old text')],
    ['bytes that are no text', Uint8Array.of(0x70, 0xc3), 'p', 'q', unknown('UTF-8')],
  ])('%s', (_, before, old_string, new_string, expected, replace_all) => {
    expect(after('Edit', before, { old_string, new_string, replace_all })).toEqual(expected);
  });

  test('MultiEdit applies its edits in turn', () => {
    const edits = (...pairs) => ({ edits: pairs.map(([old_string, new_string]) => ({ old_string, new_string })) });
    expect(after('MultiEdit', 'p\n', edits(['p', 'q'], ['q', 'r']))).toBe('r\n');
    expect(after('MultiEdit', 'p\n', edits(['x', 'q'], ['p', 'r']))).toEqual(unknown('exact text'));
  });

  const code = { id: 'a', cell_type: 'code', source: ['1'], execution_count: 4, outputs: ['1'] };
  const prose = { id: 'b', cell_type: 'markdown', source: ['text'] };
  const notebook = JSON.stringify({ cells: [code, prose], nbformat: 4, nbformat_minor: 5 });
  const added = { id: expect.any(String), cell_type: 'markdown', source: 'new', metadata: {} };

  test.each([
    [{ cell_id: 'a' }, [{ ...code, source: 'new', execution_count: null, outputs: [] }, prose]],
    [{ cell_id: 'a', cell_type: 'markdown' }, [{ id: 'a', cell_type: 'markdown', source: 'new' }, prose]],
    [{ cell_id: 'cell-1' }, [code, { ...prose, source: 'new' }]],
    [{ cell_id: 'a', edit_mode: 'insert', cell_type: 'markdown' }, [code, added, prose]],
    [{ edit_mode: 'insert', cell_type: 'markdown' }, [added, code, prose]],
    [{ cell_id: 'a', edit_mode: 'delete' }, [prose]],
  ])('NotebookEdit %j', (input, cells) => {
    expect(JSON.parse(after('NotebookEdit', notebook, { new_source: 'new', ...input })).cells).toEqual(cells);
  });

  test.each([
    [notebook, { cell_id: 'z' }, 'no such cell'],
    [notebook, { cell_id: 'z', edit_mode: 'insert' }, 'no such cell'],
    [notebook, { cell_id: 'a', edit_mode: 'swap' }, 'edit_mode'],
    ['{', { cell_id: 'a' }, 'not a notebook'],
  ])('NotebookEdit cannot be predicted (%#)', (before, input, cause) => {
    expect(after('NotebookEdit', before, { new_source: 'new', ...input })).toEqual(unknown(cause));
  });
});
