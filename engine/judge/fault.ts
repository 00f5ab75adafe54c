import type { Document, Span } from '../documents/document.ts';
import type { Context, Facts } from '../logic/context.ts';
import type { Origin, Origins } from '../logic/origin.ts';
import type { Finding, Frame } from '../report.ts';
import type { Rule } from '../rules/standard.ts';
import type { Unknown, Value } from '../value.ts';

/** One value for a rule to judge: a document, or the fields of a command, a path or an event. */
export interface Target {
  readonly value: Value;
  readonly facts: Facts;
  readonly where: Pick<Finding, 'file' | 'subject'>;
  /** The text that the value was read from. */
  readonly source?: {
    readonly text: string;
    readonly document?: Document;
    readonly placeOf: (span: Span) => { line: number; column: number; frame: Frame };
  };
  /** Why it is unknown whether the rule is about this target at all. */
  readonly doubt?: Unknown;
  /** Shared by the rules that judge it, plainly and with a trace. */
  context?: Context;
  tracing?: { readonly context: Context; readonly origins: Origins };
}

/** One condition at fault. */
export interface Blame {
  readonly text: string;
  readonly label?: string;
  readonly origin?: Origin;
  /** The place in the source, if it is known without the origin. */
  readonly span?: Span;
  /** The part of the origin's text that is at fault. */
  readonly excerpt?: string;
  /** The texts that were found where none may be. */
  readonly matches?: () => readonly string[];
  /** The condition and the value, but not the place: what makes it the same fault after an edit. */
  readonly identity: () => string;
}

/** A rule's failure on a target, or on one item of its `each`, before it is worded as a finding. */
export interface Fault {
  readonly verdict: Finding['verdict'];
  /** What the rule's message reads. */
  readonly item: Value;
  readonly blames: readonly Blame[];
  /** The blames, and the unknown conditions that would count once those are mended. */
  readonly inFull?: () => readonly Blame[];
  /** Why the file could not be read at all. That quotes none of it, so even a sensitive rule may say so. */
  readonly unread?: string;
  /** In place of the rule's own. */
  readonly fix?: string;
  /** The findings of a rule that this one requires. */
  readonly because?: readonly Finding[];
}

export interface Found {
  readonly rule: Rule;
  readonly target: Target;
  readonly fault: Fault;
}

/** The fault of something that could not be judged, for the given reason. */
export const untold = (text: string, more: Partial<Blame> = {}, fix?: string): Fault => ({
  verdict: 'undecidable',
  item: null,
  blames: [{ text, identity: () => text, ...more }],
  fix,
});
