// Stands in when hardgate is not installed. With no server at all, Claude Code would refuse every tool call in every
// folder and not say why. This refuses them in hardgate projects only, and names the cure.
const { existsSync } = require('node:fs');
const { dirname, join, resolve } = require('node:path');
const { createInterface } = require('node:readline');

const reason =
  'The hardgate plugin cannot find hardgate, so tool calls in this project are refused. A person must run ' +
  '`npm install -g <its folder or tarball>`, or `npm ci` in its checkout, and start Claude Code again.';
const DENIAL = {
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
};

const project = resolve(process.env.CLAUDE_PROJECT_DIR ?? '.');
const hasRules = (path) => existsSync(join(path, '.hardgate')) || (dirname(path) !== path && hasRules(dirname(path)));

function isRefused({ hook_event_name, cwd, tool_input }) {
  if (hook_event_name !== 'PreToolUse') return false;
  const { file_path, notebook_path } = JSON.parse(tool_input || '{}');
  return [project, cwd, file_path, notebook_path].some((path) => typeof path === 'string' && hasRules(resolve(path)));
}

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'hardgate', version: 'missing' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: [] }),
  'tools/call': (params) => ({
    content: [{ type: 'text', text: isRefused(params.arguments) ? JSON.stringify(DENIAL) : '' }],
  }),
};

function answer(line) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const outcome = Object.hasOwn(METHODS, method)
    ? { result: METHODS[method](params) }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
}

if (!process.argv.includes('--session-start')) createInterface({ input: process.stdin }).on('line', answer);
else if (hasRules(project)) console.log(JSON.stringify({ systemMessage: reason }));
