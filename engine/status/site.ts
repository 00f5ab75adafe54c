import type { Span } from '../documents/document.ts';
import { lineStartAt } from '../documents/position.ts';

/** A whole file, or shell text that is written inside another source: a recipe, a step, the operand of `bash -c`. */
export interface Source {
  /** Absolute. */
  readonly file: string;
  readonly text: string;
  readonly host?: Site;
}

export interface Site extends Span {
  readonly source: Source;
}

export const siteOf = (source: Source, node: { readonly pos: number; readonly end: number }): Site => ({
  source,
  start: node.pos,
  end: node.end,
});

export const inside = (host: Site, text: string): Source => ({ file: host.source.file, text, host });

export const textAt = ({ source, start, end }: Site): string => source.text.slice(start, end);

export const keyOf = ({ source, start }: Site): string => `${source.host ? keyOf(source.host) : source.file}:${start}`;

/** The whole lines that a site lies on. */
export function linesAround({ source, start, end }: Site): Site {
  const last = source.text.indexOf('\n', Math.max(start, end - 1));
  return { source, start: lineStartAt(source.text, start), end: last < 0 ? source.text.length : last };
}

/** Where the file itself holds a site. Escapes and indents shift text, so it is found by its first words. */
export function inFile(site: Site): Site {
  const { host, text } = site.source;
  if (!host) return site;
  const [line = ''] = textAt(site).split('\n');
  for (const needle of [line, ...line.split(/["'\\$]/, 1), ...line.split(/\s/, 1)].filter(Boolean)) {
    const ordinal = text.slice(0, site.start).split(needle).length;
    const pieces = textAt(host).split(needle);
    if (pieces.length <= ordinal) continue;
    const start = host.start + pieces.slice(0, ordinal).join(needle).length;
    return inFile({ source: host.source, start, end: start + needle.length });
  }
  return inFile(host);
}

const ADVISORY = /#\s*hardgate[:\s-]\s*advisory\b/i;

/** Whether a comment on the site's lines, or among those just above, says that the verdict is only advice. */
export function isAdvisory(site: Site): boolean {
  const { source, start, end } = linesAround(inFile(site));
  let from = start;
  while (from > 0 && /^\s*@?#/.test(source.text.slice(lineStartAt(source.text, from - 1), from)))
    from = lineStartAt(source.text, from - 1);
  return ADVISORY.test(source.text.slice(from, end)) || ADVISORY.test(textAt(linesAround(site)));
}
