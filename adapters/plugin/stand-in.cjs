// Stands in when hardgate cannot run. With no server at all, Claude Code would refuse every tool call in every
// folder and not say why. This refuses them in hardgate projects only, and names the cure. It suits an old Node too.
const { existsSync } = require('node:fs');
const { dirname, join, resolve } = require('node:path');
const { createInterface } = require('node:readline');

const denial = (reason) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
});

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
  'tools/call': (params, reason) => ({
    content: [{ type: 'text', text: isRefused(params.arguments) ? JSON.stringify(denial(reason)) : '' }],
  }),
};

function answer(line, reason) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const outcome = Object.hasOwn(METHODS, method)
    ? { result: METHODS[method](params, reason) }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
}

module.exports = function standIn(fault, cure) {
  const reason = `The hardgate plugin ${fault}, so tool calls in this project are refused. A person must ${cure}, and start Claude Code again.`;
  if (!process.argv.includes('--session-start'))
    createInterface({ input: process.stdin }).on('line', (line) => answer(line, reason));
  else if (hasRules(project)) console.log(JSON.stringify({ systemMessage: reason }));
};
