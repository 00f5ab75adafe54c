import { isBinary, textOf } from '../documents/decode.ts';
import { type Format, Malformed } from '../documents/document.ts';
import { formatOf, parseDocuments } from '../documents/formats.ts';
import { MAX_FILE_BYTES, pastLimit } from '../documents/limits.ts';
import { placesIn } from '../documents/position.ts';
import { attempt, Failure } from '../failure.ts';
import { isPlain } from '../glob.ts';
import type { Facts } from '../logic/context.ts';
import { isAbsolute, join } from '../paths.ts';
import type { Rule } from '../rules/standard.ts';
import { Unknown } from '../value.ts';
import { type Fault, type Found, type Target, untold } from './fault.ts';
import { applyRule, faultsOf } from './rule.ts';
import type { Run } from './run.ts';
import type { FileSubject } from './subject.ts';
import { waiverOf } from './waivers.ts';

/** Enough of a file to tell whether it is binary. */
const SNIFFED_BYTES = 8000;

export const formatFor = (rule: Rule, path: string): Format | undefined =>
  rule.format ?? formatOf(path) ?? (rule.needsFormat ? undefined : 'text');

const NAME_IT = 'Set `format` in the rule, or give the file an extension such as .json or .yaml.';

/** One fault that several rules share is reported once, under the rule that makes it count most. */
export function sharedFault(run: Run, rules: readonly Rule[], target: Target, fault: Fault): Found[] {
  const weight = (rule: Rule) =>
    waiverOf(run, rule.id, target.where.file)?.expired === false ? -1 : ['warn', 'ask', 'block'].indexOf(rule.level);
  for (const { id } of rules) run.tally.selected.add(id);
  run.tally.applied = true;
  const [rule] = rules.toSorted((a, b) => weight(b) - weight(a));
  return rule
    ? [{ rule: rules.some(({ sensitive }) => sensitive) ? { ...rule, sensitive: true } : rule, target, fault }]
    : [];
}

/** Each document of a file as a target. */
export function targetsIn(text: string, format: Format | undefined, path: string, facts: Facts): Target[] | Failure {
  if (!format) return new Failure("the file's name does not say which format it has", NAME_IT);
  const documents = attempt(() => parseDocuments(text, format));
  if (documents instanceof Failure) return documents;
  const placeOf = placesIn(text);
  return documents.map((document) => ({
    value: document.value,
    facts,
    where: { file: path },
    source: { text, document, placeOf },
  }));
}

function unreadFault(
  run: Run,
  rules: readonly Rule[],
  path: string,
  facts: Facts,
  failure: Failure,
  text = '',
): Found[] {
  const span = failure instanceof Malformed && text ? failure.span : undefined;
  const target = { value: null, facts, where: { file: path }, source: { text, placeOf: placesIn(text) } };
  // A file can be mended one syntax error at a time, since it is judged in full once it parses.
  const identity = () => (text.trim() ? 'malformed' : failure.message);
  const fault = untold(failure.message, { span, identity }, failure.fix ?? '');
  return sharedFault(run, rules, target, text ? fault : { ...fault, unread: failure.message });
}

type Readings = readonly { readonly format: Format | undefined; readonly readers: readonly Rule[] }[];

/** Files with the same rules and the same kind of name are read alike. */
const knownReadings = new WeakMap<readonly Rule[], Map<Format | undefined, Readings>>();

/** The rules by the format in which they read a file. */
function readingsOf(rules: readonly Rule[], path: string): Readings {
  const byName = knownReadings.getOrInsertComputed(rules, () => new Map<Format | undefined, Readings>());
  return byName.getOrInsertComputed(formatOf(path), () => {
    const formats = new Set(rules.map((rule) => formatFor(rule, path)));
    return [...formats].map((format) => ({
      format,
      readers: rules.filter((rule) => formatFor(rule, path) === format),
    }));
  });
}

/**
 * A binary file is no concern of a text rule that only a wildcard led to it, unless the rule fails whatever the text is.
 * Adds those failures to `found`, and returns the readings that are left.
 */
function pastBinary(run: Run, { path, rules }: FileSubject, facts: Facts, found: Found[]): Readings {
  const isNamed = ({ selectors }: Rule) => selectors.some((glob) => isPlain(glob) && path.endsWith(glob));
  const skipping = rules.filter((rule) => formatFor(rule, path) === 'text' && !isNamed(rule));
  const target = { value: new Unknown('the file is binary'), facts, where: { file: path } };
  const aside = { ...run, tally: { ...run.tally } };
  found.push(...faultsOf(aside, skipping, target).filter(({ fault }) => fault.verdict === 'block'));
  return readingsOf(
    rules.filter((rule) => !skipping.includes(rule)),
    path,
  );
}

function contentOf(
  { world, root }: Run,
  { path, content }: FileSubject,
  length?: number,
): string | Uint8Array | Failure {
  if (content === undefined)
    return attempt(() => world.files.bytes(isAbsolute(path) ? path : join(root, path), length));
  return length === undefined && content.length > MAX_FILE_BYTES ? pastLimit(MAX_FILE_BYTES, 'bytes') : content;
}

/** Judges a file by the rules that cover it. Each format that they ask for is parsed once. */
export function fileFaults(run: Run, subject: FileSubject, facts: Facts): Found[] {
  const { path, rules } = subject;
  const content = contentOf(run, subject);
  const found: Found[] = [];
  let readings = readingsOf(rules, path);
  if (readings.some(({ format }) => format === 'text')) {
    const start = content instanceof Failure ? contentOf(run, subject, SNIFFED_BYTES) : content;
    if (!(start instanceof Failure) && isBinary(start)) readings = pastBinary(run, subject, facts, found);
  }
  run.tally[readings.length + found.length > 0 ? 'files' : 'skipped']++;
  if (readings.length === 0) return found;

  const text = content instanceof Failure ? content : attempt(() => textOf(content));
  if (text instanceof Failure) {
    const readers = readings.flatMap((reading) => reading.readers);
    return [...found, ...unreadFault(run, readers, path, facts, text)];
  }
  let documents = 0;
  for (const { format, readers } of readings) {
    const targets = targetsIn(text, format, path, facts);
    if (targets instanceof Failure) {
      found.push(...unreadFault(run, readers, path, facts, targets, text));
      continue;
    }
    documents = Math.max(documents, targets.length);
    for (const target of targets) for (const rule of readers) applyRule(run, rule, target, found);
  }
  run.tally.documents += documents;
  return found;
}
