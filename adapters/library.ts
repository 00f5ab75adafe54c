// The package's entry point. The command line is a thin user of these.
export { Failure } from '../engine/failure.ts';
export { evaluate } from '../engine/logic/evaluate.ts';
export {
  type Cause,
  type Checked,
  EXIT_CODES,
  type Finding,
  type Level,
  type Report,
  type Verdict,
} from '../engine/report.ts';
export type { Change } from '../engine/rules/lock.ts';
export { Unknown, type Value } from '../engine/value.ts';
export type { Diagnosis } from './doctor/diagnosis.ts';
export { type DoctorOptions, doctor } from './doctor/doctor.ts';
export { type HookOptions, hook } from './hook/respond.ts';
export type { HostName, Reply } from './hosts/host.ts';
export { type CheckOptions, check } from './project/check.ts';
export { diff, type Review } from './project/diff.ts';
export { type ExplainOptions, type Explanation, explain } from './project/explain.ts';
export { type Initialised, type InitOptions, init } from './project/init.ts';
export { lock } from './project/lock.ts';
export { type TestOptions, test } from './project/test.ts';
export { REPORTERS, type ReportFormat } from './reporters/reporters.ts';
