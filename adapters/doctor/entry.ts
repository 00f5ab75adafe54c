// One hook that runs before a tool call. Its command is read here, never run.
import { accessSync, constants } from 'node:fs';
import { attempt, Failure } from '../../engine/failure.ts';
import { isAbsolute } from '../../engine/paths.ts';
import type { Finding } from '../../engine/report.ts';
import { isKnown, maySplit, suffixOf } from '../../engine/shell/text.ts';
import type { Project, Started } from '../../engine/status/context.ts';
import { pointingAt } from '../../engine/status/findings.ts';
import { auditHook, type FollowedHook } from '../../engine/status/hook.ts';
import { inside, textAt } from '../../engine/status/site.ts';
import { spelling } from '../../engine/status/values.ts';
import { isList } from '../../engine/value.ts';
import { onDisk } from '../disk/files.ts';
import { DEADLINE_SECONDS } from '../hook/respond.ts';
import { HOSTS } from '../hosts/hosts.ts';
import { hookCommand } from '../wiring/command.ts';
import type { Registered } from '../wiring/settings.ts';
import { WIRINGS } from '../wiring/wirings.ts';
import { TRAITS } from './hosts.ts';
import { asWarning, faultOf, type SettingsFile } from './settings-file.ts';

export interface Entry extends Registered {
  readonly file: SettingsFile;
  readonly command: string;
  /** It reaches `hardgate hook`, if only through a script. */
  readonly runsHardgate: boolean;
  readonly scripts: readonly string[];
  readonly findings: readonly Finding[];
}

const AS_INIT_WRITES_IT: FollowedHook = { judges: true, runsHardgate: true, started: [], findings: [] };

function pathProblem({ host }: SettingsFile, { word, site, path, afterCd }: Started): [string, string] | undefined {
  const name = spelling(word);
  const variable = HOSTS[host].projectVariable;
  const isFromProject = !isKnown(word) && /_PROJECT_DIR\b/.test(name);
  const anchored = `"$${variable ?? '(git rev-parse --show-toplevel)'}"/${suffixOf(word).replace(/^\.?\//, '')}`;
  if (path === undefined)
    return isKnown(word) || isFromProject
      ? [`${name} does not exist`, 'Correct the path, or remove the entry.']
      : undefined;
  if (
    textAt(site).replaceAll('"', '').startsWith(name) &&
    attempt(() => onDisk(() => accessSync(path, constants.X_OK))) instanceof Failure
  )
    return [`${name} is not executable`, `chmod +x ${path}`];
  // Gemini CLI quotes its variable itself. Only Claude Code starts a hook wherever the agent has moved.
  if (isFromProject && maySplit(word) && host !== 'gemini')
    return [`${name} is not quoted, and falls apart in a folder with a space in its name`, anchored];
  if (host === 'claude' && isKnown(word) && !isAbsolute(word) && !word.startsWith('~') && !afterCd)
    return [`${name} is relative, and is not found once the agent has changed folder`, anchored];
  return undefined;
}

function optionFaults(
  file: SettingsFile,
  { hook, path }: Registered,
  { judges, runsHardgate }: FollowedHook,
): Finding[] {
  const { failClosed, timeout } = WIRINGS[file.host];
  const [[timeoutKey, wanted] = ['timeout']] = Object.entries(timeout);
  const seconds = Number(hook[timeoutKey]) / TRAITS[file.host].perSecond;
  const found = ['async', 'asyncRewake']
    .filter((key) => judges && hook[key] === true)
    .map((key) =>
      file.fault(
        'async',
        [...path, key],
        `With ${key}, the tool call goes ahead before the hook answers.`,
        `"${key}": false`,
      ),
    );
  if (judges && failClosed && hook.onFailure !== 'block') {
    const message =
      'Without "onFailure": "block", the call goes ahead if the hook is killed, times out or cannot start.';
    const fault = file.fault('on-failure', [...path, 'onFailure'], message, '"onFailure": "block"');
    found.push(runsHardgate ? fault : asWarning(fault));
  }
  if (runsHardgate && seconds > 0 && seconds <= DEADLINE_SECONDS) {
    const message = `The timeout is ${seconds} s, and hardgate may take ${DEADLINE_SECONDS} s: a slow check is cut off before its verdict.`;
    found.push(file.fault('timeout', [...path, timeoutKey], message, `"${timeoutKey}": ${wanted}`));
  }
  if (runsHardgate && hook.if !== undefined)
    found.push(
      file.fault('matcher', [...path, 'if'], 'Calls that `if` does not match are never judged.', 'Remove "if".'),
    );
  return found;
}

const REDIRECTS = { stdout: /(?<!2)>(?!&2)/, stderr: /2>|&>/ };

function silenced(file: SettingsFile, { path }: Registered, command: string): Finding[] {
  const [call = ''] = /hardgate\S* hook\b(?:(?!&&)[^;|\n])*/.exec(command) ?? [];
  if (!TRAITS[file.host].reasonOn?.every((stream) => REDIRECTS[stream].test(call))) return [];
  const message =
    'This host runs the tool after an exit 2 that gives no reason, and the redirect takes the reason away.';
  return [file.fault('silent', [...path, WIRINGS[file.host].commandKey], message, call.replace(/\s*[\d&]?>.*/, ''))];
}

/** With `args`, the host starts the program without a shell, and fills in only its own variables. */
const lineOf = (command: unknown, args: unknown): string =>
  isList(args)
    ? [command, ...args].map((word) => `"${String(word).replace(/["`\\]/g, '\\$&')}"`).join(' ')
    : String(command);

export function auditEntry(project: Project, file: SettingsFile, registered: Registered): Entry {
  const { hook, path } = registered;
  const { commandKey } = WIRINGS[file.host];
  const isShell = isKnown(hook[commandKey]) && hook.shell !== 'powershell';
  const command = isShell ? lineOf(hook[commandKey], hook.args) : '';
  const failsClosed =
    TRAITS[file.host].alwaysFailsClosed || (!!WIRINGS[file.host].failClosed && hook.onFailure === 'block');
  const followed =
    command === hookCommand(file.host, true)
      ? AS_INIT_WRITES_IT
      : auditHook(project, inside(file.siteAt([...path, commandKey]), command), failsClosed);

  const paths = followed.started.flatMap((started) => {
    const [problem, fix] = pathProblem(file, started) ?? [];
    if (!problem) return [];
    const message = `${problem}: ${failsClosed ? 'every call is then refused' : 'the tool call then goes ahead unchecked'}.`;
    const fault = faultOf('path', { ...pointingAt(project.root, started.site, message), fix });
    return [followed.judges || started.path === undefined ? fault : asWarning(fault)];
  });
  return {
    ...registered,
    file,
    command,
    runsHardgate: followed.runsHardgate,
    scripts: followed.started.flatMap((started) => started.path ?? []),
    findings: [
      ...followed.findings,
      ...paths,
      ...optionFaults(file, registered, followed),
      ...silenced(file, registered, command),
    ],
  };
}
