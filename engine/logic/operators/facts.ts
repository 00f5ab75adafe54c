import type { Format } from '../../documents/document.ts';
import type { ImageFact } from '../../files.ts';
import { Unknown, type Value } from '../../value.ts';
import type { Facts, FileFact, Operator } from '../context.ts';
import { absent, find, keysOf } from '../path.ts';
import { eager, isText, needs } from './eager.ts';

/** The rule schema fixes the names of facts and formats, so only paths are computed. */
const fact = (read: (facts: Facts, path: string, what: string, more?: string) => Value): Operator =>
  eager((values, name, { facts }) =>
    values.every(isText) ? read(facts, values[0] ?? '', values[1] ?? '', values[2]) : needs(name, 'text', values),
  );

export const facts: Record<string, Operator> = {
  file: fact((facts, path, what) => facts.file(path, what as FileFact)),
  image: fact((facts, path, what) => facts.image(path, what as ImageFact)),
  load: fact((facts, path, inner, format) => {
    const document = facts.load(path, format as Format | undefined);
    const keys = keysOf(inner);
    const value = find(document, keys);
    return value === undefined ? new Unknown(() => `in ${path}, ${absent(document, keys).cause}`) : value;
  }),
  passedSinceEdit: fact((facts, command) => facts.passedSinceEdit(command)),
};
