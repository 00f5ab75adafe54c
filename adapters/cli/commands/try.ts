import { textOf } from '../../../engine/documents/decode.ts';
import { MAX_FILE_BYTES } from '../../../engine/documents/limits.ts';
import type { Effect } from '../../../engine/effects.ts';
import { attempt, Failure } from '../../../engine/failure.ts';
import { isMapping, type Mapping, Unknown } from '../../../engine/value.ts';
import { show } from '../../../engine/wording.ts';
import { givenPath, workingFolder } from '../../disk/machine.ts';
import { hook } from '../../hook/respond.ts';
import type { Decision } from '../../hook/visit.ts';
import type { HookEvent } from '../../hosts/host.ts';
import { inert } from '../../reporters/text.ts';
import { worldOf } from '../../setting.ts';
import { quietly } from '../../state/folder.ts';
import type { Command, Given } from '../command.ts';
import { print, readInput } from '../streams.ts';
import { INPUT_SECONDS } from './check.ts';

const toolCall = (tool_name: string, tool_input: Mapping): Mapping => ({
  hook_event_name: 'PreToolUse',
  tool_name,
  tool_input,
});

/** Claude Code's event for each option, from the option's value and `--input`. */
const EVENTS: Record<string, (value: string, input: Mapping) => Mapping> = {
  bash: (command) => toolCall('Bash', { command }),
  write: (path) =>
    toolCall('Write', { file_path: givenPath(path), content: textOf(readInput(INPUT_SECONDS, MAX_FILE_BYTES)) }),
  read: (path) => toolCall('Read', { file_path: givenPath(path) }),
  tool: toolCall,
  event: (name, fields) => ({ hook_event_name: name, ...fields }),
};

function payloadOf(given: Given): Mapping {
  const [chosen, ...others] = Object.entries(EVENTS).filter(([option]) => given.has(option));
  if (!chosen || others.length > 0)
    throw new Failure('give exactly one of --bash, --write, --read, --tool and --event');
  const input: unknown = quietly(() => JSON.parse(given.one('input') ?? '{}'));
  if (!isMapping(input)) throw new Failure('--input takes a JSON object');
  return {
    cwd: workingFolder(),
    permission_mode: given.one('mode') ?? 'default',
    ...chosen[1](given.one(chosen[0]) ?? '', input),
  };
}

function effectLine(effect: Effect, discreet: boolean): string {
  const word = (text: string | Unknown) =>
    text instanceof Unknown ? '<unknown>' : /^[\w./:=@+-]+$/.test(text) ? text : show(text);
  if (effect.kind === 'unreadable') return `not understood: ${effect.cause}`;
  if (effect.kind === 'command')
    return `runs ${[effect.program, ...(discreet ? [] : effect.args)].map(word).join(' ')}  (in ${word(effect.cwd)})`;
  if (effect.kind === 'write')
    return `writes ${effect.path}  (content ${effect.content() instanceof Unknown ? 'unknown' : 'known'})`;
  return `${{ read: 'reads', delete: 'deletes', tree: 'makes the folder' }[effect.kind]} ${effect.path}`;
}

function details(event: HookEvent, { log, discreet = false }: Decision): string[] {
  const effects = event.kind === 'call' ? attempt(() => event.call.effects(worldOf())) : [];
  const lines = effects instanceof Failure ? [] : effects.map((effect) => `  ${effectLine(effect, discreet)}`);
  return [
    'effects:',
    ...(lines.length > 0 ? lines : ['  none']),
    `rules considered: ${[...(log?.selected ?? [])].join(', ') || 'none'}`,
    '',
  ];
}

export const tryCommand: Command = {
  summary: 'Show what the hook would answer, running and recording nothing',
  usage: '--bash LINE | --write PATH | --read PATH | --tool NAME | --event NAME [options]',
  options: {
    bash: { value: 'LINE', help: 'a shell line' },
    write: { value: 'PATH', help: 'a write of standard input to this file' },
    read: { value: 'PATH', help: 'a read of this file' },
    tool: { value: 'NAME', help: 'a call of this tool, with --input' },
    event: { value: 'NAME', help: 'an event such as SessionStart or Stop' },
    input: { value: 'JSON', help: "the tool's input, or more fields for the event" },
    mode: { value: 'MODE', help: "Claude Code's permission mode (default: default)" },
    verbose: { help: 'show the effects found and the rules considered' },
  },
  run(given) {
    const lines: string[] = [];
    let kind = 'refuse';
    const observe = (event: HookEvent, decision: Decision) => {
      const { answer } = decision;
      kind = answer.kind;
      if (event.kind === 'other') lines.push('hardgate does nothing at this event.');
      if (given.has('verbose')) lines.push(...details(event, decision).map(inert));
      const texts =
        answer.kind === 'pass'
          ? [...new Set([answer.context, answer.notice])]
          : answer.kind === 'ask'
            ? [answer.reason]
            : [];
      lines.push(...texts.flatMap((said) => (said ? [said, ''] : [])));
    };
    const { code, stdout, stderr } = hook(payloadOf(given), { project: workingFolder(), dry: true, observe });
    if (given.has('verbose') && stdout) lines.push(`stdout: ${stdout}`);
    print(1, lines.map((line) => `${line}\n`).join(''));
    print(2, stderr && `${stderr}\n`);
    print(1, `${kind} (exit ${code})\n`);
    return code;
  },
};
