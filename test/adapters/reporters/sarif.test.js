import { createRequire } from 'node:module';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { sarif } from '../../../adapters/reporters/sarif.ts';
import { AWKWARD, block, expired, report, saying, unknown, waived, warned } from './reports.js';

const { id, $schema, ...schema } = createRequire(import.meta.url)(
  '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
);
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function validRun(...findings) {
  const log = JSON.parse(sarif(report(...findings)));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

test('a result has the rule and the place', () => {
  const { tool, results } = validRun(block, block);
  expect(tool.driver.rules).toEqual([{ id: 'R1', shortDescription: { text: 'A title' } }]);
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'a%20b/%C3%A9%23.json', uriBaseId: '%SRCROOT%' },
    region: { startLine: 4, startColumn: 20 },
  });
});

test('only findings that count are errors, and only a live waiver suppresses', () => {
  const { results } = validRun(block, unknown, expired, warned, waived);
  expect(results.map(({ level }) => level)).toEqual(['error', 'error', 'error', 'warning', 'note']);
  expect(results.map(({ suppressions }) => suppressions?.length ?? 0)).toEqual([0, 0, 0, 0, 1]);
});

test('an undecidable run did not succeed', () => {
  expect(validRun(unknown).invocations).toEqual([{ executionSuccessful: false, exitCode: 2 }]);
  expect(validRun()).toMatchObject({ results: [], invocations: [{ executionSuccessful: true }] });
});

test.each([
  ['/tmp/a b', 'file:///tmp/a%20b'],
  ['C:/a', 'file:///C:/a'],
])('%s is an absolute URI', (file, uri) => {
  expect(validRun({ ...block, file }).results[0].locations[0].physicalLocation.artifactLocation).toEqual({ uri });
});

test.each([...AWKWARD, '[click](https://example.com)'])('%j stays text', (text) => {
  expect(validRun(saying(text)).results[0].message.text).not.toMatch(/(?!\n)[\p{Cc}\p{Cs}]|\]\(/u);
});
