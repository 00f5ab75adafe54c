import { Malformed } from './document.ts';

const encodingOf = (bytes: Uint8Array): string =>
  bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';

const decoders: Record<string, InstanceType<typeof TextDecoder>> = {};

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  decoders[encoding] ??= new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  try {
    return decoders[encoding].decode(bytes);
  } catch {
    throw new Malformed(
      `not valid ${encoding.toUpperCase()} text`,
      undefined,
      'Save the file in the UTF-8 encoding, or list it under `ignore` if it is not text.',
    );
  }
}

/** The text with no byte order mark, and `\n` as its only line end. Joined files have a mark where each began. */
export function textOf(content: string | Uint8Array): string {
  const whole = typeof content === 'string' ? content : decode(content);
  const text = whole.includes('\ufeff') ? whole.replace(/^\ufeff/gm, '') : whole;
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

const SNIFFED = 8000;

/** Git's test, a NUL near the start, except that UTF-16 with a byte order mark is text. */
export function isBinary(content: string | Uint8Array): boolean {
  if (typeof content === 'string') return content.slice(0, SNIFFED).includes('\0');
  return encodingOf(content) === 'utf-8' && content.subarray(0, SNIFFED).includes(0);
}
