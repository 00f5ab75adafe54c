// Claude Code validates each settings file, and loads no hook from one that fails. It says nothing of it.
import { isList, isMapping, type Mapping, type Path, type Value } from '../../engine/value.ts';
import { show } from '../../engine/wording.ts';

export interface Invalid {
  readonly path: Path;
  readonly message: string;
  /** What belongs there. */
  readonly expected: string;
}

type Kind = readonly [expected: string, fits: (value: Value | undefined) => boolean];

const oneOf = (...names: string[]): Kind => [
  names.map((name) => `"${name}"`).join(' or '),
  (value) => names.includes(value as string),
];

const TEXT: Kind = ['a string', (value) => typeof value === 'string'];
const SWITCH: Kind = ['true or false', (value) => typeof value === 'boolean'];
const POSITIVE: Kind = ['a number above 0', (value) => typeof value === 'number' && value > 0];
const LIST: Kind = ['a list', isList];
const OBJECT: Kind = ['an object', isMapping];
const ABSENT: Kind = ['inside "hooks"', (value) => value === undefined];

/** Names with spaces between them, by the kind of value that they take. */
type Shape = readonly (readonly [names: string, kind: Kind])[];

const SETTINGS: Shape = [
  ['model apiKeyHelper outputStyle language agent plansDirectory', TEXT],
  [
    'disableAllHooks includeCoAuthoredBy alwaysThinkingEnabled enableAllProjectMcpServers respectGitignore ' +
      'spinnerTipsEnabled autoMemoryEnabled verbose',
    SWITCH,
  ],
  ['cleanupPeriodDays', POSITIVE],
  ['companyAnnouncements availableModels', LIST],
  ['hooks env permissions enabledPlugins statusLine sandbox attribution', OBJECT],
  ['PreToolUse', ABSENT],
];

const PERMISSIONS: Shape = [['allow deny ask additionalDirectories', LIST]];
const MODES = 'default manual acceptEdits plan auto dontAsk bypassPermissions';

const HOOK: Shape = [
  ['timeout', POSITIVE],
  ['async asyncRewake once', SWITCH],
  ['if statusMessage', TEXT],
  ['args', LIST],
];

/** The strings that each type of hook must have. */
const REQUIRED: Readonly<Record<string, string>> = {
  command: 'command',
  prompt: 'prompt',
  agent: 'prompt',
  http: 'url',
  mcp_tool: 'server tool',
};

function misfit(value: Value | undefined, path: Path, [expected, fits]: Kind): Invalid[] {
  if (fits(value)) return [];
  const found = value === undefined ? 'missing' : show(value);
  return [{ path, expected, message: `${path.join('.')} is ${found}, but must be ${expected}` }];
}

const misfits = (fields: Mapping, path: Path, shape: Shape): Invalid[] =>
  shape.flatMap(([names, kind]) =>
    names.split(' ').flatMap((name) => (name in fields ? misfit(fields[name], [...path, name], kind) : [])),
  );

function eachObject(list: Value | undefined, path: Path, check: (item: Mapping, path: Path) => Invalid[]): Invalid[] {
  if (!isList(list)) return misfit(list, path, LIST);
  return list.flatMap((item, at) =>
    isMapping(item) ? check(item, [...path, at]) : misfit(item, [...path, at], OBJECT),
  );
}

function inHook(hook: Mapping, path: Path): Invalid[] {
  const type = misfit(hook.type, [...path, 'type'], oneOf(...Object.keys(REQUIRED)));
  if (type.length > 0) return type;
  const choices: Shape = [
    ['onFailure', oneOf('block', 'continue')],
    ['shell', oneOf('bash', 'powershell')],
  ];
  return [
    ...(REQUIRED[String(hook.type)] ?? '').split(' ').flatMap((name) => misfit(hook[name], [...path, name], TEXT)),
    ...misfits(hook, path, [...HOOK, ...choices]),
  ];
}

/** What is invalid among one event's hooks. */
export const invalidHooks = ({ hooks }: Mapping, event: string): Invalid[] =>
  isMapping(hooks) && event in hooks
    ? eachObject(hooks[event], ['hooks', event], (group, path) => [
        ...misfits(group, path, [['matcher', TEXT]]),
        ...eachObject(group.hooks, [...path, 'hooks'], inHook),
      ])
    : [];

/** Version 2.1.358 only skips an invalid hook of any other event, where 2.1.100 drops the file. */
export const VOIDING_EVENTS = ['PreToolUse', 'PermissionRequest'];

/** The entries that make Claude Code drop every hook in a settings file. */
export function voidingEntries(settings: Mapping): Invalid[] {
  const { permissions, statusLine, enabledPlugins } = settings;
  const modes: Shape = [['defaultMode', oneOf(...MODES.split(' '))]];
  return [
    ...misfits(settings, [], SETTINGS),
    ...(isMapping(permissions) ? misfits(permissions, ['permissions'], [...PERMISSIONS, ...modes]) : []),
    ...(isMapping(statusLine) ? misfit(statusLine.type, ['statusLine', 'type'], oneOf('command')) : []),
    ...Object.entries(isMapping(enabledPlugins) ? enabledPlugins : {}).flatMap(([name, on]) =>
      typeof on === 'string' ? misfit(on, ['enabledPlugins', name], SWITCH) : [],
    ),
    ...VOIDING_EVENTS.flatMap((event) => invalidHooks(settings, event)),
  ];
}
