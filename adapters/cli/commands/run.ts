import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { convertProcessSignalToExitCode } from 'node:util';
import { messageOf } from '../../../engine/failure.ts';
import { EXIT_CODES, type Report } from '../../../engine/report.ts';
import { makeFolder } from '../../disk/make-folder.ts';
import { inert, text } from '../../reporters/text.ts';
import { commandLineOf, endingOf, onTermination, SCRIPT_OPTION } from '../child.ts';
import type { Command } from '../command.ts';
import { print, wantsColour } from '../streams.ts';
import { CHOICE_OPTIONS, checkAsGiven } from './check.ts';

function appendReport(path: string, report: Report): void {
  const { O_WRONLY, O_APPEND, O_CREAT, O_NONBLOCK } = fs.constants;
  try {
    makeFolder(dirname(path));
    const descriptor = fs.openSync(path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK);
    fs.writeFileSync(descriptor, `# ${new Date().toISOString()}\n${text(report, { listed: Infinity })}\n`);
    fs.closeSync(descriptor);
  } catch (error) {
    print(2, `hardgate: the log could not be written: ${inert(messageOf(error))}\n`);
  }
}

export const runCommand: Command = {
  summary: 'Check, and run a command only on a pass',
  usage: '[PATH...] [options] -- CMD...',
  operands: [0, Infinity],
  takesRest: true,
  options: { ...SCRIPT_OPTION, log: { value: 'FILE', help: 'append the report to this file' }, ...CHOICE_OPTIONS },
  async run(given) {
    const [program, args] = commandLineOf(given);
    const log = given.one('log');
    const report = checkAsGiven(given, { log: 'run' });
    // Standard output belongs to the command.
    print(2, text(report, { colour: wantsColour(2) }));
    if (log !== undefined) appendReport(log, report);
    if (report.verdict !== 'pass') return EXIT_CODES[report.verdict];

    const child = spawn(program, args, { stdio: 'inherit' });
    onTermination((signal) => child.kill(signal));
    const ending = await endingOf(child);
    if ('code' in ending) return ending.code;
    // These are the codes that a shell would give.
    if ('signal' in ending) return convertProcessSignalToExitCode(ending.signal);
    print(2, `hardgate: ${inert(program)} could not be started (${ending.error.code})\n`);
    return ending.error.code === 'ENOENT' ? 127 : 126;
  },
};
