import { memoryFiles } from '../../../engine/memory-files.ts';
import { verdictOf } from '../../../engine/report.ts';
import { auditSource } from '../../../engine/status/audit.ts';

const withGate = (text) => text.replaceAll('GATE', 'hardgate check');

export function projectOf(files = {}, gates = []) {
  const contents = Object.fromEntries(Object.entries(files).map(([name, text]) => [`/p/${name}`, withGate(text)]));
  return { root: '/p', home: '/home/u', files: memoryFiles(contents), gates };
}

/** Audits one file of a project in memory. GATE stands for a call of the gate. */
export function audit(name, text, files = {}, gates = []) {
  const source = { file: `/p/${name}`, text: withGate(text) };
  const { findings, gates: found } = auditSource(projectOf({ ...files, [name]: text }, gates), source, true);
  return { findings, gates: found.length, verdict: verdictOf(findings) };
}
