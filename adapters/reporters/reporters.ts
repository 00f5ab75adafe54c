import type { Report } from '../../engine/report.ts';
import { escaped } from '../../engine/wording.ts';
import { github } from './github.ts';
import { junit } from './junit.ts';
import { sarif } from './sarif.ts';
import { type TextOptions, text } from './text.ts';

export type ReportFormat = 'text' | 'json' | 'sarif' | 'junit' | 'github';

/** JSON.stringify leaves these as they are, and terminals act on them. */
const json = (report: Report) => `${escaped(JSON.stringify(report), /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g)}\n`;

export const REPORTERS: Record<
  ReportFormat,
  (report: Report, options?: TextOptions & { readonly scope?: string }) => string
> = { text, json, sarif, junit, github };
