import { textOf } from '../documents/decode.ts';
import { type Document, Malformed, type Span } from '../documents/document.ts';
import { parseDocuments } from '../documents/formats.ts';
import { placesIn } from '../documents/position.ts';
import { parseStrictYaml } from '../documents/yaml.ts';
import { attempt, Failure } from '../failure.ts';
import type { Files } from '../files.ts';
import { once } from '../once.ts';
import { within } from '../paths.ts';
import { type Finding, undecidable } from '../report.ts';
import type { Path, Value } from '../value.ts';
import type { Place } from './definition.ts';

/** Where a standard is read from. */
export interface Location {
  /** With its links resolved. */
  readonly root: string;
  readonly files: Files;
  /** The folder of the packs that come with hardgate. */
  readonly shipped: string;
}

/** Reading goes on past a fault, so that all are reported and the valid rules still hold. */
export interface Loading extends Location {
  readonly problems: Finding[];
}

/** One document of a rule, config, schema or lock file. */
export interface Source {
  readonly path: string;
  readonly value: Value;
  readonly place: () => Place;
  readonly reject: (message: string, at?: Path, part?: 'value' | 'key') => void;
}

const nameOf = ({ root, shipped }: Loading, path: string): string => {
  const pack = within(shipped, path);
  return pack ? `hardgate/rules/${pack}` : (within(root, path) ?? path);
};

export function rejectFile(loading: Loading, path: string, { message, fix }: { message: string; fix?: string }): void {
  loading.problems.push(undecidable(message, { file: nameOf(loading, path), fix }));
}

/** The documents of a YAML or JSON file. Undefined, with the problem noted, if it cannot be read. */
export function readSources(loading: Loading, path: string): Source[] | undefined {
  const text = attempt(() => textOf(loading.files.bytes(path)));
  if (text instanceof Failure) return void rejectFile(loading, path, text);
  const file = nameOf(loading, path);
  const places = once(() => placesIn(text));
  const note = (message: string, span: Span | undefined, fix?: string) => {
    const { line, column, frame } = span ? places()(span) : { line: undefined, column: undefined, frame: undefined };
    const causes = frame && [{ text: message, line, column, frame }];
    loading.problems.push(undecidable(message, { file, line, column, causes, fix }));
  };

  const documents = attempt(() => (/\.json$/i.test(path) ? parseDocuments(text, 'json') : parseStrictYaml(text)));
  if (documents instanceof Failure) {
    return void note(documents.message, documents instanceof Malformed ? documents.span : undefined, documents.fix);
  }
  return documents.map((document: Document) => ({
    path,
    value: document.value,
    place: () => ({ file, line: places()(document.locate([])).line }),
    reject: (message, at = [], part) => note(message, document.locate(at, part)),
  }));
}

/** The one document of a file. An empty file gives undefined, like one with a problem. */
export function readSource(loading: Loading, path: string): Source | undefined {
  const [first, second] = readSources(loading, path) ?? [];
  second?.reject('this file holds one document, but here is a second');
  return first;
}

/** Whether `path`, with its links resolved, is in the project or in an installed package. Notes the problem if not. */
export function isOwn(loading: Loading, path: string): boolean {
  const real = attempt(() => loading.files.realPath(path));
  if (real instanceof Failure) rejectFile(loading, path, real);
  else if (within(loading.root, real) !== undefined) return true;
  else if ([path, real].every((name) => name.includes('/node_modules/'))) return true;
  else rejectFile(loading, path, { message: 'it lies outside the project', fix: 'Copy it into the project.' });
  return false;
}
