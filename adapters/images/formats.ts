import { Failure } from '../../engine/failure.ts';

export interface ImageFormat {
  readonly name: 'png' | 'jpeg' | 'webp' | 'gif' | 'avif' | 'svg';
  readonly extension: RegExp;
  /** Matches the file's start, read as Latin-1. */
  readonly signature: RegExp;
  /** Decoders stop at the last pixel of the first frame, and so overlook a file that is cut after it. */
  isWhole(bytes: Buffer): boolean;
}

const FORMATS: readonly ImageFormat[] = [
  {
    name: 'png',
    extension: /\.a?png$/i,
    signature: /^\x89PNG\r\n/,
    isWhole: (bytes) => bytes.lastIndexOf('IEND\xae\x42\x60\x82', -1, 'latin1') > 0,
  },
  {
    name: 'jpeg',
    extension: /\.(?:jpe?g|jpe|jfif)$/i,
    signature: /^\xff\xd8\xff/,
    isWhole: (bytes) => bytes.lastIndexOf('\xff\xd9', -1, 'latin1') > 0,
  },
  {
    name: 'webp',
    extension: /\.webp$/i,
    signature: /^RIFF.{4}WEBP/s,
    isWhole: (bytes) => bytes.length >= bytes.readUInt32LE(4) + 8,
  },
  { name: 'gif', extension: /\.gif$/i, signature: /^GIF8[79]a/, isWhole: reachesGifTrailer },
  { name: 'avif', extension: /\.avif$/i, signature: /^.{4}ftyp(?:.{4}){0,12}avi[fs]/s, isWhole: endsWithItsLastBox },
  // The XML parser finds a cut.
  {
    name: 'svg',
    extension: /\.svg$/i,
    signature: /^(?:\xef\xbb\xbf)?\s*(?=<).*<(?:\w+:)?svg[\s>]/s,
    isWhole: () => true,
  },
];

/** Names that promise a format which is not in the table. */
const OTHER_EXTENSION = /\.(?:bmp|tiff?|hei[cf]|ico|jxl|jp2|psd|pdf)$/i;

const SNIFFED = 16_384;

/** The format that the content has, provided that the name agrees and the file is whole. */
export function imageFormatOf(path: string, bytes: Buffer): ImageFormat['name'] {
  const start = bytes.toString('latin1', 0, SNIFFED);
  const format = FORMATS.find(({ signature }) => signature.test(start));
  if (!format) {
    if (start.startsWith('version https://git-lfs'))
      throw new Failure('a Git LFS pointer, not the image', 'Run `git lfs pull`.');
    throw new Failure(bytes.length === 0 ? 'the file is empty' : 'not a PNG, JPEG, WebP, GIF, AVIF or SVG image');
  }
  if (OTHER_EXTENSION.test(path) || FORMATS.some((other) => other !== format && other.extension.test(path))) {
    const message = `mislabelled: the content is ${format.name}, which is not what the extension says`;
    throw new Failure(message, 'Convert the image, or rename it.');
  }
  if (!format.isWhole(bytes)) throw new Failure(`the ${format.name} image is truncated`);
  return format.name;
}

function reachesGifTrailer(bytes: Buffer): boolean {
  const [EXTENSION, IMAGE, TRAILER] = [0x21, 0x2c, 0x3b];
  const paletteSize = (flags = 0) => (flags & 0x80 ? 6 << (flags & 7) : 0);
  let at = 13 + paletteSize(bytes[10]);
  while (bytes[at] === EXTENSION || bytes[at] === IMAGE) {
    at += bytes[at] === EXTENSION ? 2 : 11 + paletteSize(bytes[at + 9]);
    // Data comes in runs, each led by its length, up to an empty one.
    for (let length = bytes[at++]; length; length = bytes[at++]) at += length;
  }
  return bytes[at] === TRAILER;
}

function endsWithItsLastBox(bytes: Buffer): boolean {
  let at = 0;
  while (at + 8 <= bytes.length) {
    const size = bytes.readUInt32BE(at);
    // A box of size 0 runs to the end of the file, and one of size 1 has a 64-bit size after its type.
    if (size === 0) return true;
    at += size === 1 && at + 16 <= bytes.length ? Math.max(16, Number(bytes.readBigUInt64BE(at + 8))) : size;
  }
  return at === bytes.length;
}
