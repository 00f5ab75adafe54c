import { EXIT_CODES, reportOf } from '../../engine/report.ts';
import { InvalidStandard } from '../project/open.ts';
import { REPORTERS, type ReportFormat } from '../reporters/reporters.ts';
import { assertRuntime } from '../runtime.ts';
import { findingOfError } from '../setting.ts';
import { type Command, helpOf, parse } from './command.ts';
import { print, wantsColour } from './streams.ts';

/** A program that asked for a format gets it, even when its other arguments are wrong. */
function askedFormat(args: readonly string[]): ReportFormat {
  const asked = /(?:^| )--format[ =](\w+)/.exec(args.join(' '))?.[1] ?? '';
  return Object.hasOwn(REPORTERS, asked) ? (asked as ReportFormat) : 'text';
}

export function reportFailure(error: unknown, args: readonly string[]): number {
  const report = reportOf(error instanceof InvalidStandard ? error.problems : [findingOfError(error)]);
  const format = askedFormat(args);
  print(format === 'text' ? 2 : 1, REPORTERS[format](report, { colour: wantsColour(2) }));
  return EXIT_CODES.undecidable;
}

/** Runs one command, and returns its exit code. */
export async function dispatch(name: string, command: Command, args: readonly string[]): Promise<number> {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (own.includes('--help') || own.includes('-h')) {
    print(1, helpOf(name, command));
    return 0;
  }
  try {
    // The hook says so itself, in the way that suits its event.
    if (name !== 'hook') assertRuntime();
    return await command.run(parse(name, command, args));
  } catch (error) {
    return reportFailure(error, own);
  }
}
