import { EXIT_CODES } from '../../../engine/report.ts';
import { plural } from '../../../engine/wording.ts';
import { test } from '../../project/test.ts';
import { REPORTERS } from '../../reporters/reporters.ts';
import type { Command } from '../command.ts';
import { print, wantsColour } from '../streams.ts';
import { FORMAT_OPTION } from './check.ts';

export const testCommand: Command = {
  summary: "Run every rule's examples",
  usage: '[ID...] [options]',
  operands: [0, Infinity],
  options: FORMAT_OPTION,
  run(given) {
    const format = given.choice('format', REPORTERS) ?? 'text';
    const report = test({ rules: given.operands });
    const scope = `${plural(report.checked.documents, 'example')}, ${plural(report.checked.rules, 'rule')}`;
    print(1, REPORTERS[format](report, { colour: wantsColour(1), scope }));
    return EXIT_CODES[report.verdict];
  },
};
