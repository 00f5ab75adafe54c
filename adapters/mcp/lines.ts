import { Transform } from 'node:stream';

const LINE_FEED = 10;

/**
 * Holds chunks back until a line ends. The SDK copies and searches all that it has for each chunk that it is given,
 * which is quadratic in the length of a message. Past `mostBytes` they go on as they are, for the SDK to reject.
 */
export function wholeLines(mostBytes: number): Transform {
  let held: Buffer[] = [];
  let length = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      held.push(chunk);
      length += chunk.length;
      if (!chunk.includes(LINE_FEED) && length <= mostBytes) return done();
      const lines = Buffer.concat(held, length);
      [held, length] = [[], 0];
      done(null, lines);
    },
  });
}
