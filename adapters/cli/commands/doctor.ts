import { EXIT_CODES } from '../../../engine/report.ts';
import { plural } from '../../../engine/wording.ts';
import type { Diagnosis } from '../../doctor/diagnosis.ts';
import { doctor } from '../../doctor/doctor.ts';
import { REPORTERS } from '../../reporters/reporters.ts';
import { inert } from '../../reporters/text.ts';
import { WIRINGS } from '../../wiring/wirings.ts';
import { type Command, columns } from '../command.ts';
import { printReport } from '../report.ts';
import { print } from '../streams.ts';
import { FORMAT_OPTION } from './check.ts';

function probesText({ probes, plugin }: Diagnosis): string {
  const rows = probes.map(({ host, folder, event, answer, milliseconds }) => [
    WIRINGS[host].title,
    `from ${inert(folder)}`,
    `${event} call ${answer}`,
    `${milliseconds} ms`,
  ]);
  return [
    rows.length > 0 && `probes\n${columns(rows)}\n`,
    plugin && `The plugin ${inert(plugin)} is enabled. Claude Code starts it, so it is not probed.\n\n`,
  ]
    .filter(Boolean)
    .join('');
}

export const doctorCommand: Command = {
  summary: 'Prove that a "no" stops something: audit hooks, scripts, Makefiles and workflows',
  usage: '[FILE...] [options]',
  operands: [0, Infinity],
  options: FORMAT_OPTION,
  run(given) {
    const format = given.choice('format', REPORTERS) ?? 'text';
    const diagnosis = doctor({ paths: given.operands });
    const { report, gates, hooks } = diagnosis;
    const scope = [plural(report.checked.files, 'file'), plural(gates, 'gate'), plural(hooks, 'hook')].join(', ');
    // In the other formats, standard output holds the report alone.
    print(format === 'text' ? 1 : 2, probesText(diagnosis));
    printReport(report, format, scope);
    return EXIT_CODES[report.verdict];
  },
};
