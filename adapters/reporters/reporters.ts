import type { Report } from '../../engine/report.ts';
import { github } from './github.ts';
import { junit } from './junit.ts';
import { sarif } from './sarif.ts';
import { type TextOptions, text } from './text.ts';

export type ReportFormat = 'text' | 'json' | 'sarif' | 'junit' | 'github';

/** JSON.stringify leaves these as they are, and terminals act on them. */
const json = (report: Report) =>
  `${JSON.stringify(report).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;

export const REPORTERS: Record<
  ReportFormat,
  (report: Report, options?: TextOptions & { readonly scope?: string }) => string
> = { text, json, sarif, junit, github };
