import { ruleNamed } from '../../engine/judge/check.ts';
import { countExamples, testRule, testSignals } from '../../engine/judge/self-test.ts';
import { type Finding, type Report, reportOf, undecidable } from '../../engine/report.ts';
import { BUILT_IN } from '../../engine/rules/definition.ts';
import { paced } from '../deadline.ts';
import { type InProject, locate, openStandard } from './open.ts';

export interface TestOptions extends InProject {
  /** The default is every rule of the project and its packs. */
  readonly rules?: readonly string[];
}

/** Runs the rules' examples. In the report, `checked.documents` counts the examples. Throws a Failure if the rules are invalid. */
export function test(options: TestOptions = {}): Report {
  const { definitions, standard } = openStandard(locate(options));
  const named = options.rules?.map((id) => ruleNamed({ standard }, id).id) ?? [];
  const chosen = definitions.rules.filter(({ rule }) =>
    named.length > 0 ? named.includes(rule.id) : !rule.id.startsWith(BUILT_IN),
  );
  const findings: Finding[] = named.length > 0 ? [] : testSignals(definitions.signals);
  paced()(
    chosen,
    (definition) => findings.push(...testRule(standard, ruleNamed({ standard }, definition.rule.id), definition)),
    ({ rule, place }, cause) => findings.push(undecidable(cause, { rule: rule.id, ...place })),
  );
  return reportOf(findings, {
    files: 0,
    documents: chosen.reduce((sum, definition) => sum + countExamples(definition), 0),
    rules: chosen.length,
  });
}
