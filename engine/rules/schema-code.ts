import { _, Ajv, type AnySchema, type CodeKeywordDefinition, type Options, str } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';
import formats from 'ajv-formats';
import { Failure, messageOf } from '../failure.ts';
import { isMapping, type Value } from '../value.ts';
import { suggest } from '../wording.ts';
import type { Schemas } from './definition.ts';

type Draft = typeof Ajv;

function draftOf(schema: Value): Draft {
  const named = String((isMapping(schema) && schema.$schema) || '2020-12');
  if (named.includes('2020-12')) return Ajv2020;
  if (named.includes('2019-09')) return Ajv2019;
  if (/draft-0[67]/.test(named)) return Ajv;
  throw new Failure(`the schema dialect ${named} is not supported; use draft-07, 2019-09 or 2020-12`);
}

/** Standard formats that ajv-formats lacks. Only their outline is checked. */
const INTERNATIONAL = {
  iri: '^[A-Za-z][A-Za-z\\d+.-]*:[^\\s<>"]*$',
  'iri-reference': '^[^\\s<>"]*$',
  'idn-email': '^[^\\s@]+@[^\\s@]+$',
  'idn-hostname': '^[\\p{L}\\p{M}\\p{N}.-]+$',
};

/** ajv's own compares every pair of items. engine/judge/schema.ts gives the code its `repeatIn`. */
const UNIQUE_ITEMS: CodeKeywordDefinition = {
  keyword: 'uniqueItems',
  type: 'array',
  schemaType: 'boolean',
  error: { message: ({ params }) => str`must NOT have duplicate items (item ${params.at} repeats an earlier one)` },
  code(context) {
    if (!context.schema) return;
    const at = context.gen.const('at', _`require("hardgate").repeatIn(${context.data})`);
    context.setParams({ at });
    context.fail(_`${at} >= 0`);
  },
};

/** ajv copies all the errors so far at each `$ref` that fails, in quadratic time. No schema's text can start a line. */
const appending = (code: string) =>
  code.replace(
    /^(vErrors = vErrors === null \? [\w.]+ : )vErrors\.concat\(/gm,
    '$1require("hardgate").append(vErrors, ',
  );

/** Checking against a meta-schema compiles it, which is worth doing once only. */
const checkers = new Map<Draft, Ajv>();

/**
 * JavaScript that validates against a rule's schema. It can be cached, and runs without ajv's compiler.
 * An unknown keyword checks nothing, so it is an error if it is inline or looks like a slip;
 * published schemas are full of harmless ones such as `markdownDescription`.
 */
export function schemaCode(schemas: Schemas, inline: boolean): string {
  const [url = '', own = true] = schemas[0] ?? [];
  const Dialect = draftOf(own);
  const warn = (warning: unknown) => {
    const keyword = /unknown keyword: "(.*)"/.exec(String(warning))?.[1];
    const hint = keyword === undefined || keyword === 'example' ? '' : suggest(keyword, Object.keys(ajv.RULES.all));
    if (keyword !== undefined && !keyword.startsWith('x-') && (inline || hint))
      throw new Error(`unknown keyword "${keyword}"${hint}`);
  };
  const options: Options = {
    allErrors: true,
    ownProperties: true,
    validateSchema: false,
    strict: false,
    strictSchema: 'log',
    multipleOfPrecision: 9,
    logger: { log: warn, warn, error: warn },
    code: { source: true, lines: true },
  };
  const ajv = new Dialect(options);
  ajv.removeKeyword('uniqueItems').addKeyword(UNIQUE_ITEMS);
  formats.default(ajv, { keywords: false });
  for (const [name, shape] of Object.entries(INTERNATIONAL)) ajv.addFormat(name, new RegExp(shape, 'u'));
  try {
    const checker = checkers.getOrInsertComputed(Dialect, () => new Dialect({ strict: false, logger: false }));
    for (const [key, written] of schemas) {
      const { $schema: _dialect, $async: _async, ...keywords } = isMapping(written) ? written : {};
      const schema = (isMapping(written) ? keywords : written) as AnySchema;
      if (!checker.validateSchema(schema))
        throw new Error(checker.errorsText(checker.errors?.slice(0, 1), { dataVar: 'schema' }));
      ajv.addSchema(schema, key);
    }
    return appending(standalone.default(ajv, ajv.getSchema(url)));
  } catch (error) {
    throw new Failure(`invalid schema: ${messageOf(error).replace(' ignored in schema', '')}`);
  }
}
