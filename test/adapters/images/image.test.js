import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { imageFact } from '../../../adapters/images/image.ts';
import { Failure } from '../../../engine/failure.ts';

function picture(colourAt, [width, height] = [120, 63]) {
  const pixels = Array.from({ length: width * height }, (_, i) => colourAt(i % width, Math.floor(i / width)));
  return sharp(Buffer.from(pixels.flat()), { raw: { width, height, channels: pixels[0].length } });
}

let seed = 1;
const random = () => {
  seed = (seed * 48271) % 2147483647;
  return seed % 256;
};
const noise = () => [random(), random(), random()];
const solid = () => [16, 32, 80];
const gradient = (x, y) => [x * 2, y * 2, 128];
const lettering = (x, y) => (y > 25 && y < 35 && x % 8 < 3 ? [255, 255, 255] : solid());

const facts = (path, bytes) => ['format', 'width', 'height'].map((fact) => imageFact(path, bytes, fact));
const svg = (attributes) =>
  Buffer.from(`<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" ${attributes}><g/></svg>`);

describe.each(['png', 'jpeg', 'webp', 'gif', 'avif'])('%s', (format) => {
  const path = `hero.${format.toUpperCase()}`;
  const encoded = (colourAt) => picture(colourAt).toFormat(format).toBuffer();

  test('has a format and a size', async () => expect(facts(path, await encoded(solid))).toEqual([format, 120, 63]));

  test('has no facts when it is cut short', async () => {
    const whole = await encoded(noise);
    for (const length of [0, 4, 40, whole.length >> 1, whole.length - 13, whole.length - 2, whole.length - 1]) {
      expect(() => imageFact(path, whole.subarray(0, length), 'format')).toThrow(Failure);
    }
  });

  test('has no facts under the wrong extension', async () => {
    const bytes = await encoded(solid);
    expect(() => imageFact('hero.svg', bytes, 'width')).toThrow(/mislabelled/);
    expect(imageFact('hero', bytes, 'format')).toBe(format);
  });
});

describe.each(['png', 'jpeg', 'webp'])('flatness of %s', (format) => {
  const flatness = async (image) => imageFact('a', await image.toFormat(format).toBuffer(), 'flatness');

  test.each([solid, gradient, lettering])('a template is flat: %o', async (colourAt) => {
    expect(await flatness(picture(colourAt))).toBeGreaterThan(0.6);
  });

  test.each([[[120, 63]], [[600, 315]]])('noise is not, at %j', async (size) => {
    expect(await flatness(picture(noise, size))).toBeLessThan(0.05);
  });
});

test.each([
  ['colour hidden by transparency', () => picture(() => [...noise(), 0])],
  ['one pixel', () => picture(noise, [1, 1])],
  ['16-bit grey', () => picture(solid).toColourspace('grey16')],
])('%s is flat', async (_, image) => expect(imageFact('a.png', await image().png().toBuffer(), 'flatness')).toBe(1));

test('the size is as shown, after EXIF orientation', async () => {
  const bytes = await picture(solid).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  expect(facts('a.jpg', bytes)).toEqual(['jpeg', 63, 120]);
});

test.each(['png', 'jpeg'])('a %s that lacks its middle is damaged', async (format) => {
  const whole = await picture(noise).toFormat(format).toBuffer();
  const bytes = Buffer.concat([whole.subarray(0, whole.length >> 1), whole.subarray(-12)]);
  expect(() => imageFact('a', bytes, 'width')).toThrow(/cannot be decoded/);
});

test('an absurd size is refused from the header', async () => {
  const bytes = await picture(solid).png().toBuffer();
  bytes.writeUInt32BE(60_000, 16);
  bytes.writeUInt32BE(60_000, 20);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  expect(() => imageFact('a.png', bytes, 'width')).toThrow(/60000x60000 is over the limit/);
});

test.each([
  ['width="120" height="63"', 120, 63],
  ['width="120px" height="63px" viewBox="0 0 1 1"', 120, 63],
  ['viewBox="0 0 1200 630"', 1200, 630],
  ['width="100%" height="100%" viewBox="0 0 1200 630"', 1200, 630],
  ['width="2in" height="72pt"', 192, 96],
  ['width="25.4mm" viewBox="0 0 2 1"', 96, 48],
])('SVG with %s', (attributes, ...size) => expect(facts('a.svg', svg(attributes))).toEqual(['svg', ...size]));

test.each([
  ['a.svg', svg('width="1" height="1"').subarray(0, -3), 'width', /cannot be decoded/],
  ['a.svg', svg('width="1" height="1"'), 'flatness', /not measured/],
  ['a.png', Buffer.from('<html>Not found</html>'), 'format', /not a PNG/],
  ['a.png', Buffer.from('version https://git-lfs.github.com/spec/v1\n'), 'format', /Git LFS/],
])('refusal %#', (path, bytes, fact, cause) => expect(() => imageFact(path, bytes, fact)).toThrow(cause));
