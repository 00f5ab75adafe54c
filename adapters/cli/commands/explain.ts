import { EXIT_CODES } from '../../../engine/report.ts';
import { type Explanation, explain } from '../../project/explain.ts';
import { inert, text } from '../../reporters/text.ts';
import type { Command } from '../command.ts';
import { print, wantsColour } from '../streams.ts';

const explanationText = ({ lines, report }: Explanation, colour = false): string =>
  `${lines.map(inert).join('\n')}\n${report ? `\n${text(report, { colour })}` : ''}`;

export const explainCommand: Command = {
  summary: 'Show a rule, and how each of its conditions evaluates on a file',
  usage: 'ID [PATH]',
  operands: [1, 2],
  options: {},
  run({ operands: [rule = '', path] }) {
    const explanation = explain({ rule, path });
    print(1, explanationText(explanation, wantsColour(1)));
    return EXIT_CODES[explanation.report?.verdict ?? 'pass'];
  },
};
