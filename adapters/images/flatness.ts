export interface Pixels {
  readonly data: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly channels: number;
}

/** Samples along the longer side. A fixed grid gives a picture much the same score at any resolution. */
const GRID = 128;

/** The most that a channel may differ, out of 255, between pixels that count as equal. */
const TOLERANCE = 5;

/**
 * The share of sampled pixels that nearly equal the next sample to the right and the next below.
 * Pixels are picked and never averaged, since averaging would turn noise into flat grey.
 */
export function flatnessOf({ data, width, height, channels }: Pixels): number {
  const step = Math.max(1, Math.max(width, height) / GRID);
  const columns = Math.ceil(width / step);
  const rows = Math.ceil(height / step);
  const offset = (column: number, row: number) =>
    (Math.floor(row * step) * width + Math.floor(column * step)) * channels;
  const alike = (a: number, b: number) => {
    for (let channel = 0; channel < channels; channel++) {
      if (Math.abs((data[a + channel] ?? 0) - (data[b + channel] ?? 0)) > TOLERANCE) return false;
    }
    return true;
  };
  // The last column and row look back instead.
  const beside = (index: number, count: number) => (index + 1 < count ? index + 1 : Math.max(0, index - 1));
  let flat = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const here = offset(column, row);
      if (alike(here, offset(beside(column, columns), row)) && alike(here, offset(column, beside(row, rows)))) flat++;
    }
  }
  return Math.round((1000 * flat) / (columns * rows)) / 1000;
}
