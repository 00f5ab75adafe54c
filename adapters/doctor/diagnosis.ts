// What `doctor` returns. The package's public types reach this file, so it must not lead to the shell parser's.
import type { Report } from '../../engine/report.ts';
import type { HostName } from '../hosts/host.ts';

export interface Probe {
  readonly host: HostName;
  /** Relative to the root. */
  readonly folder: string;
  readonly event: 'harmless' | 'canary';
  readonly answer: 'passed' | 'refused' | 'failed';
  readonly milliseconds: number;
}

export interface Diagnosis {
  readonly report: Report;
  /** How many places run a gate, and how many hooks run before a tool call. */
  readonly gates: number;
  readonly hooks: number;
  readonly probes: readonly Probe[];
  /** The name under which the Claude Code plugin is enabled. */
  readonly plugin?: string | undefined;
}
