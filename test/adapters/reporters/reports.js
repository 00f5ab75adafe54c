import { reportOf, undecidable } from '../../../engine/report.ts';

const checked = { files: 2, documents: 2, rules: 1 };

export const block = {
  rule: 'R1',
  title: 'A title',
  verdict: 'block',
  level: 'block',
  message: 'n is 2',
  fix: 'Make it 1.',
  file: 'a b/é#.json',
  line: 4,
  column: 20,
};
export const unknown = undecidable('no rules');
export const warned = { ...block, level: 'warn' };
export const waived = { ...block, waiver: { reason: 'legacy', until: '2030-01-01', expired: false } };
export const expired = { ...block, waiver: { ...waived.waiver, expired: true } };

/** A finding whose every text field is `text`. */
export const saying = (text) => ({ ...block, rule: text, title: text, message: text, fix: text, file: text });

export const report = (...findings) => reportOf(findings, checked);

export const AWKWARD = ['x\n::add-mask::y\r::stop', '</failure><a b="c"/>]]>&', '\0\x1b[2J\x9b\ud800\uffff', '%0A,a=b'];
