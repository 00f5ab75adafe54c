// Follows each gate's exit status through a file, and through what the file calls. Nothing is run.
import { Malformed } from '../documents/document.ts';
import { attempt, Failure } from '../failure.ts';
import { baseName, parentOf } from '../paths.ts';
import type { Finding } from '../report.ts';
import { auditMakefile, MAKEFILE_NAMES } from './callers/make.ts';
import { auditPackage } from './callers/npm.ts';
import { auditWorkflow } from './callers/workflow.ts';
import { type Context, doubt, MAX_STEPS, newNotes, noteEndings, type Project } from './context.ts';
import { findingsOf } from './findings.ts';
import { mentionsGate } from './gates.ts';
import { runCommand, runProgram } from './shell/commands.ts';
import { launchOfFile } from './shell/files.ts';
import { type Launch, runProcess, shebangOf } from './shell/shells.ts';
import { walk } from './shell/walk.ts';
import type { Source } from './site.ts';
import { startState } from './state.ts';

type Auditor = (source: Source, context: Context) => void;

const asScript =
  (launch: Launch): Auditor =>
  (source, context) =>
    noteEndings(runProcess(source, launch, startState(), context), context);

/** The kinds of file that are told by their path. */
export function auditorByPath(path: string): Auditor | undefined {
  const name = baseName(path);
  if (name === 'package.json') return auditPackage;
  if (MAKEFILE_NAMES.includes(name) || /^Makefile\.|\.mk$/.test(name)) return auditMakefile;
  if (/\/\.(?:github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$|\/action\.ya?ml$/.test(path)) return auditWorkflow;
  // husky runs its hooks with `sh -e`, whatever their first line says.
  return /\/\.husky\/[a-z-]+$/.test(path) ? asScript({ dialect: 'sh', flags: ['-e'] }) : undefined;
}

function auditorOf(source: Source): Auditor | undefined {
  const isGitHook = /\/(?:\.git\/|\.git)?hooks\/[a-z-]+$/.test(source.file) && !shebangOf(source.text);
  const launch = launchOfFile(source) ?? (isGitHook ? { dialect: 'sh' } : undefined);
  return (
    auditorByPath(source.file) ??
    (launch && asScript(launch)) ??
    (/\.ya?ml$/i.test(source.file) ? auditWorkflow : undefined)
  );
}

/** Follows a source, and gives the context that holds the notes. Whatever stops it becomes a doubt. */
export function follow(project: Project, source: Source, auditor: Auditor, hook = false): Context {
  const context: Context = {
    audit: {
      project,
      hook,
      walk,
      runCommand,
      runProgram,
      parsed: new Map(),
      rehearsed: new Map(),
      stepsLeft: MAX_STEPS,
    },
    notes: newNotes(),
    site: { source, start: 0, end: 0 },
    dialect: 'sh',
    folder: /\/(?:package\.json|[^/]*akefile)$/.test(source.file) ? parentOf(source.file) : project.root,
    depth: 0,
  };
  const failure = attempt(() => auditor(source, context));
  if (failure instanceof Failure) {
    const site = { ...context.site, ...(failure instanceof Malformed && failure.span) };
    doubt(
      { ...context, site },
      `it cannot be followed: ${failure.message}`,
      failure.fix,
      mentionsGate(project, source.text),
    );
  }
  return context;
}

export interface Audited {
  /** Identifies each place where a gate runs. */
  readonly gates: readonly string[];
  readonly findings: readonly Finding[];
}

const unknownKind: Auditor = () => {
  throw new Failure('it is not a shell script, package.json, Makefile, GitHub workflow or settings file');
};

/** In a file that was `named`, whatever cannot be followed is reported. In another, only what may concern a gate. */
export function auditSource(project: Project, source: Source, named: boolean): Audited {
  const isBare =
    !baseName(source.file).includes('.') && !shebangOf(source.text) && !/^[A-Z]|file$/.test(baseName(source.file));
  const { notes } = follow(project, source, auditorOf(source) ?? (isBare ? asScript({ dialect: 'sh' }) : unknownKind));
  return { gates: [...notes.gates.keys()], findings: findingsOf(project, notes, { allDoubts: named }) };
}
