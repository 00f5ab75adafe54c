import { attempt, Failure } from '../failure.ts';
import { type Finding, undecidable, type Verdict } from '../report.ts';
import type { Definition, Signal } from '../rules/definition.ts';
import type { Rule, Standard } from '../rules/standard.ts';
import type { Value } from '../value.ts';
import { show } from '../wording.ts';
import { judgeExample } from './examples.ts';
import { signalIn } from './signals.ts';

const VERDICTS: readonly Verdict[] = ['pass', 'block', 'undecidable'];

export const countExamples = ({ rule }: Definition): number => Object.values(rule.examples ?? {}).flat().length;

/** An example's verdict, and what the rule said of it. */
export function outcomeOf(standard: Standard, rule: Rule, example: Value): { verdict: Verdict; message?: string } {
  const report = attempt(() => judgeExample(standard, rule, example));
  if (report instanceof Failure) return { verdict: 'undecidable', message: report.message };
  return { verdict: report.verdict, message: report.findings[0]?.message };
}

/** The examples that the rule gets wrong, and the kinds of example that it lacks. */
export function testRule(standard: Standard, rule: Rule, { rule: { examples = {} }, place }: Definition): Finding[] {
  const wrong = (message: string, fix?: string): Finding => ({
    rule: rule.id,
    title: rule.title,
    verdict: 'block',
    level: 'block',
    message,
    fix,
    ...place,
  });
  return VERDICTS.flatMap((wanted) => {
    const listed = examples[wanted] ?? [];
    if (listed.length === 0 && wanted !== 'undecidable')
      return [wrong(`it has no ${wanted} example`, `Add one under examples.${wanted}.`)];
    return listed.flatMap((example, index) => {
      const { verdict, message } = outcomeOf(standard, rule, example);
      const shown = rule.sensitive ? '' : ` (${show(example)})`;
      return verdict === wanted
        ? []
        : [wrong(`${wanted} example ${index + 1}${shown} gives ${verdict}${message ? `: ${message}` : ''}`)];
    });
  });
}

/** The example outputs that give another signal than their own, or none. */
export const testSignals = (signals: readonly Signal[]): Finding[] =>
  signals.flatMap(({ signal, examples = [] }) =>
    examples.flatMap((output) => {
      const found = signalIn(signals, output)?.signal;
      const message = `the example ${show(output)} of the signal "${signal}" gives ${found ? `"${found}"` : 'no signal'}`;
      return found === signal ? [] : [undecidable(message, { verdict: 'block' })];
    }),
  );
