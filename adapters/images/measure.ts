import sharp from 'sharp';
import { Failure } from '../../engine/failure.ts';
import { flatnessOf } from './flatness.ts';

/** As the image is shown: after its EXIF orientation, and for an animation its first frame. */
export interface Measures {
  readonly width: number;
  readonly height: number;
  /** Absent for SVG, which is never drawn. */
  readonly flatness?: number;
}

const MAX_MEGAPIXELS = 100;

/** Transparent pixels are laid on this, so that colour hidden under them does not count. */
const BACKDROP = '#808080';

/** An SVG's inches and millimetres are converted as browsers do. libvips then scales the whole by density / 72. */
const CSS_DPI = 96;
const cssPixels = (scaled: number): number => Math.round((scaled * 72) / CSS_DPI);

/** Decodes every pixel, since a header alone says nothing of damage further on. */
export async function measure(bytes: Uint8Array): Promise<Measures> {
  const image = sharp(bytes, { failOn: 'warning', limitInputPixels: false, density: CSS_DPI });
  const { format, autoOrient: size } = await image.metadata();
  if (format === 'svg') return { width: cssPixels(size.width), height: cssPixels(size.height) };
  if (size.width * size.height > MAX_MEGAPIXELS * 1e6) {
    throw new Failure(`${size.width}x${size.height} is over the limit of ${MAX_MEGAPIXELS} megapixels`);
  }
  const { data, info } = await image.flatten({ background: BACKDROP }).raw().toBuffer({ resolveWithObject: true });
  return { ...size, flatness: flatnessOf({ ...info, data }) };
}
