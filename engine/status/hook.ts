// Follows the command of an agent's pre-tool hook, where only exit 2 stops the call.
import type { Finding } from '../report.ts';
import { follow } from './audit.ts';
import { type Escape, noteEscape, type Project, type Started } from './context.ts';
import { findingsOf, pointingAt } from './findings.ts';
import { runProcess } from './shell/shells.ts';
import { inFile, isAdvisory, keyOf, linesAround, type Site, type Source, textAt } from './site.ts';
import { startState } from './state.ts';

export interface FollowedHook {
  /** It has some way to say no. */
  readonly judges: boolean;
  /** It runs `hardgate hook`, by whatever way. */
  readonly runsHardgate: boolean;
  /** The script files that the command itself starts. */
  readonly started: readonly Started[];
  readonly findings: readonly Finding[];
}

const CONTEXT_LINES = 3;
const MEANS_NO = /block|den(?:y|ied)|refus|reject|forbid|not allowed|violat/i;
const MEANS_TROUBLE = /not (?:found|installed)|command -v|which |usage|\bcd |\bmkdir |except|catch/i;

/** A script may also exit 1 because it cannot do its work, which the lines before the exit tell. */
function isTrouble(site: Site): boolean {
  const { source, end } = linesAround(inFile(site));
  const lines = source.text.slice(0, end).split('\n').slice(-CONTEXT_LINES).join('\n');
  return MEANS_TROUBLE.test(lines) && !MEANS_NO.test(lines);
}

function wrongExit({ root }: Project, { refusal: { origin, code } }: Escape): Finding {
  const message = `This branch exits ${code}, and the tool call goes ahead: only exit 2 stops it.`;
  return {
    rule: 'doctor/exit-code',
    title: 'A hook refuses with the wrong exit code',
    verdict: 'block',
    level: isTrouble(origin) ? 'warn' : 'block',
    ...pointingAt(root, origin, message),
    fix: origin.source.host
      ? 'exit 2'
      : textAt(linesAround(origin)).replace(textAt(origin), textAt(origin).replace(/\d+/, '2')).trim(),
  };
}

const isLiteralExit = ({ refusal: { origin, code } }: Escape) =>
  code !== 2 && /^\w*exit(?:Code)?\W+\d/i.test(textAt(origin));

/** With `failsClosed`, the host stops the call on any status but 0. */
export function auditHook(project: Project, command: Source, failsClosed: boolean): FollowedHook {
  const wrong = new Map<string, Escape>();
  const { notes } = follow(
    project,
    command,
    (source, context) => {
      for (const { refusal, status } of runProcess(source, { dialect: 'sh' }, startState(), context)) {
        if (!refusal || status === 2 || (failsClosed && status !== 0)) continue;
        if (status !== 0 && isLiteralExit({ refusal })) wrong.set(keyOf(refusal.origin), { refusal });
        else noteEscape(context, { refusal: status === 0 ? refusal : { ...refusal, site: refusal.origin }, status });
      }
    },
    true,
  );
  const exits = [...wrong.values()].filter(({ refusal }) => !isAdvisory(refusal.origin));
  return {
    judges: notes.gates.size > 0,
    runsHardgate: [...notes.gates.values()].some((site) => /\shook(?:\s|$)/.test(textAt(site))),
    started: notes.started.filter(({ site }) => site.source === command),
    findings: [...exits.map((found) => wrongExit(project, found)), ...findingsOf(project, notes, { hook: true })],
  };
}
