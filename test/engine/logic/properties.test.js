import * as fc from 'fast-check';
import jsonLogic from 'json-logic-js';
import { expect, test } from 'vitest';
import { compiler, trace } from '../../../engine/logic/compile.ts';
import { Unknown } from '../../../engine/value.ts';
import { withRule } from '../../support/memory.js';

const RUNS = { seed: 20270102, numRuns: 4000 };
const small = fc.integer({ min: -2, max: 3 });
const word = fc.constantFrom('', 'a', 'ab', '1', 'yes');
const anyScalar = fc.oneof(small, word, fc.boolean(), fc.constant(null));
const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 12 }, rare);
const documents = fc.record(
  {
    n: mostly(small, anyScalar),
    k: mostly(small, anyScalar),
    s: mostly(word, anyScalar),
    t: mostly(fc.boolean(), anyScalar),
    xs: mostly(fc.array(mostly(small, anyScalar), { maxLength: 3 }), anyScalar),
    m: fc.record({ n: small }),
  },
  { noNullPrototype: true },
);

const op = (names, ...args) =>
  fc.tuple(fc.constantFrom(...names), ...args).map(([name, ...rest]) => ({ [name]: rest }));
const read = (...paths) => fc.constantFrom(...paths).map((path) => ({ var: path }));

/** Mostly well-typed logic, so that most answers are definite. `vague` adds what stock JsonLogic would coerce. */
const logics = (vague) =>
  fc.letrec((tie) => {
    const choice = (...options) => fc.oneof({ maxDepth: 3, depthIdentifier: 'logic' }, ...options, ...vague);
    const item = op(['<', '>=', '===', '!='], read(''), small);
    return {
      number: choice(
        fc.oneof(
          small,
          read('n', 'k', 'm.n'),
          small.map((n) => ({ var: ['xs.1', n] })),
        ),
        op(['+', '-', '*', '/', '%', 'min', 'max'], tie('number'), tie('number')),
        op(['if'], tie('truth'), tie('number'), tie('number')),
      ),
      text: choice(
        fc.oneof(word, read('s')),
        op(['cat'], tie('text'), tie('number')),
        op(['substr'], tie('text'), small),
      ),
      list: choice(
        read('xs'),
        op(['merge'], tie('list'), tie('number')),
        op(['filter'], tie('list'), item),
        op(['map'], tie('list'), op(['+'], read(''), small)),
      ),
      truth: choice(
        fc.oneof(fc.boolean(), read('t')),
        op(['and', 'or'], tie('truth'), tie('truth')),
        op(['!'], tie('truth')),
        op(['!!'], fc.oneof(tie('number'), tie('text'), tie('list'))),
        op(['==', '!=', '===', '!==', '<', '<=', '>', '>='], tie('number'), tie('number')),
        op(['==', '!==', '<', 'in'], tie('text'), tie('text')),
        op(['in'], tie('number'), tie('list')),
        op(['all', 'some', 'none'], tie('list'), item),
        op(['if'], tie('truth'), tie('truth'), tie('truth')),
      ),
    };
  }).truth;

const logic = logics([anyScalar]);
/** A bare value in place of logic is an error when a rule loads. */
const condition = logic.filter((expression) => typeof expression === 'boolean' || expression?.constructor === Object);
const run = (expression, data) => compiler()(expression)(data, { root: data });
const isDefinite = (value) => !(value instanceof Unknown) && !(Array.isArray(value) && !value.every(isDefinite));

test("a definite answer is json-logic-js's answer", async () => {
  let definite = 0;
  await fc.assert(
    fc.property(logic, documents, (expression, data) => {
      const value = run(expression, data);
      if (!isDefinite(value)) return;
      definite++;
      // `or: [unknown, true]` is true here, and there it is whichever truthy value stood for the unknown.
      const theirs = jsonLogic.apply(expression, data);
      expect(value).toEqual(typeof value === 'boolean' ? jsonLogic.truthy(theirs) : theirs);
    }),
    RUNS,
  );
  expect(definite).toBeGreaterThan(RUNS.numRuns / 2);
});

test('making a value unknown never turns one definite answer into another', async () => {
  const place = fc.constantFrom(['n'], ['k'], ['s'], ['t'], ['xs'], ['xs', 0], ['xs', 1], ['m'], ['m', 'n']);
  await fc.assert(
    fc.property(logic, documents, place, (expression, data, [key, inner]) => {
      const hidden = structuredClone(data);
      if (inner === undefined) hidden[key] = new Unknown('hidden');
      else if (typeof data[key] === 'object' && data[key]?.[inner] !== undefined)
        hidden[key][inner] = new Unknown('hidden');
      const [before, after] = [run(expression, data), run(expression, hidden)];
      if (isDefinite(before) && isDefinite(after)) expect(after).toEqual(before);
    }),
    RUNS,
  );
});

test('a trace has the same answer as a plain run', async () => {
  await fc.assert(
    fc.property(logic, documents, (expression, data) => {
      const [plain, traced] = [
        run(expression, data),
        trace(compiler({}, true)(expression), data, { root: data }).value,
      ];
      expect(isDefinite(traced) ? traced : 'unknown').toEqual(isDefinite(plain) ? plain : 'unknown');
    }),
    RUNS,
  );
});

test('the verdict of a rule is the value of its logic, at check and at the hook', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(condition, condition), { minLength: 10, maxLength: 10 }),
      documents,
      (pairs, data) => {
        const rules = pairs.map(([when, assert], at) =>
          JSON.stringify({ id: `L${at}`, files: 'a.json', when, assert }),
        );
        const project = withRule(
          { files: 'a.json', assert: true },
          { '.hardgate/rules/all.yaml': rules.join('\n---\n'), 'a.json': data },
        );
        const expected = pairs.flatMap(([when, assert], at) => {
          const [applies, holds] = [run(when, data), run(assert, data)];
          if (applies === false || holds === true) return [];
          return [`L${at} ${applies === true && holds === false ? 'block' : 'undecidable'}`];
        });
        for (const { findings } of [project.check(), project.write('a.json', data)]) {
          expect(findings.map(({ rule, verdict }) => `${rule} ${verdict}`)).toEqual(expected);
        }
      },
    ),
    { ...RUNS, numRuns: 250 },
  );
});
