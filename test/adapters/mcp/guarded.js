import { project } from '../../support/project.js';

export const MANIFEST = 'posts/a/manifest.json';
export const [GOOD, BAD] = ['photo-gen', 'stat-template'].map((generator) => `{ "generator": "${generator}" }\n`);
export const RULE = '.hardgate/rules/hero.yaml';
export const heroRule = (generator) =>
  `id: hero\nfiles: posts/*/manifest.json\nassert: { "==": [{ var: generator }, ${generator}] }\nfix: Use ${generator}.\n`;

const OTHERS = [
  '{ id: secrets, reads: .env, assert: false }',
  '{ id: deploy, command: deploy, level: ask, assert: false }',
  '{ id: curl, command: curl, level: warn, assert: false }',
  '{ id: tested, command: git push, assert: { passedSinceEdit: npm test } }',
  '{ id: query, tool: mcp__db__*, assert: { "<": [{ var: input.limit }, 100] } }',
  '{ id: notes, files: "*.txt", optional: true, assert: { not: { matches: [{ var: text }, "^(a+)+$"] } } }',
];

/** A project with a rule of each kind. */
export const guarded = (files) =>
  project({
    [RULE]: heroRule('photo-gen'),
    '.hardgate/rules/others.yaml': OTHERS.join('\n---\n'),
    '.hardgate/config.yaml': 'packs: [stuck]\n',
    '.env': 'KEY=hunter2\n',
    [MANIFEST]: GOOD,
    ...files,
  });

// An event is its name and its fields.
export const before = (tool_name, tool_input, more) => ['PreToolUse', { tool_name, tool_input, ...more }];
export const bash = (command, more) => before('Bash', { command }, more);
export const write = (file_path, content) => before('Write', { file_path, content });
export const ran = (command, tool_response = { interrupted: false }) => [
  'PostToolUse',
  { tool_name: 'Bash', tool_input: { command }, tool_response },
];
export const failed = (command, error) => ['PostToolUseFailure', { tool_name: 'Bash', tool_input: { command }, error }];
export const stop = (stop_hook_active) => ['Stop', { stop_hook_active }];
export const START = ['SessionStart', { source: 'startup' }];
