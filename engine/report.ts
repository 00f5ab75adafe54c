export type Verdict = 'pass' | 'block' | 'undecidable';
export type Level = 'block' | 'ask' | 'warn';

/** A line of the judged text. `start` and `end` are offsets into `text`, which is cut down if the line is long. */
export interface Frame {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** A condition that did not hold, or could not be told. */
export interface Cause {
  /** Stands alone: `images.0.generator is "navy", expected "photo-gen"`. */
  readonly text: string;
  /** Stands under the frame's marked part: `expected "photo-gen"`. */
  readonly label?: string;
  readonly line?: number;
  readonly column?: number;
  readonly frame?: Frame;
}

export interface Finding {
  /** Absent for a fault that belongs to no rule, such as a usage error. */
  readonly rule?: string;
  readonly title?: string;
  readonly verdict: Exclude<Verdict, 'pass'>;
  readonly level: Level;
  /** The rule's message, or else the first cause's text. */
  readonly message: string;
  readonly fix?: string;
  /** Relative to the project's root, if it is inside. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The shell command or tool concerned. */
  readonly subject?: string;
  readonly causes?: readonly Cause[];
  /** The waiver that names this finding. Unless it has expired, the finding does not count. */
  readonly waiver?: { readonly reason: string; readonly until: string; readonly expired: boolean };
}

export interface Checked {
  readonly files: number;
  readonly documents: number;
  readonly rules: number;
  /** Binary files that a text rule's wildcard found. */
  readonly skipped?: number;
}

export interface Report {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  readonly checked: Checked;
}

export const EXIT_CODES = { pass: 0, block: 1, undecidable: 2 } as const satisfies Record<Verdict, number>;

export const isWaived = (finding: Finding): boolean => finding.waiver?.expired === false;

/** Whether the finding bears on the verdict. */
export const counts = (finding: Finding): boolean => finding.level !== 'warn' && !isWaived(finding);

export function verdictOf(findings: readonly Finding[]): Verdict {
  const counted = findings.filter(counts);
  if (counted.length === 0) return 'pass';
  return counted.some((finding) => finding.verdict === 'block') ? 'block' : 'undecidable';
}

export function reportOf(
  findings: readonly Finding[],
  checked: Checked = { files: 0, documents: 0, rules: 0 },
): Report {
  return { verdict: verdictOf(findings), findings, checked };
}

/** A finding that says why something could not be judged. */
export function undecidable(message: string, more: Partial<Finding> = {}): Finding {
  return { verdict: 'undecidable', level: 'block', message, ...more };
}
