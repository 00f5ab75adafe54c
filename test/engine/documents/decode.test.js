import { expect, test } from 'vitest';
import { isBinary, textOf } from '../../../engine/documents/decode.ts';

const saved = '\ufeffé\r\n😀\r';

test.each([
  ['a string', saved],
  ['UTF-8', Buffer.from(saved)],
  ['UTF-16LE', Buffer.from(saved, 'utf16le')],
  ['UTF-16BE', Buffer.from(saved, 'utf16le').swap16()],
])('%s gives the clean text', (_, content) => {
  expect(textOf(content)).toBe('é\n😀\n');
  expect(isBinary(content)).toBe(false);
});

test('another encoding is refused, and the next file is still read', () => {
  expect(() => textOf(Buffer.from('é', 'latin1'))).toThrow(/not valid UTF-8/);
  expect(textOf(Buffer.from('a'))).toBe('a');
});

test.each(['a\0', Buffer.from([0x89, 0])])('a NUL means binary', (content) => expect(isBinary(content)).toBe(true));

test('joined files lose the mark that each began with', () => {
  expect(textOf('\ufeffkind: A\r\n---\r\n\ufeffkind: "\ufeffB"')).toBe('kind: A\n---\nkind: "\ufeffB"');
});
