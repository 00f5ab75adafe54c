import { dirname } from 'node:path';

export const name = '@openai/codex';
export const version = '0.182.0';
export const endpoint = /^\/v1\/responses$/;

const trusted = (folder) => `[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`;

// The parent is trusted too, for runs that start in a subfolder.
export const launch = ({ url, cwd, prompt, args }) => ({
  args: [
    'exec',
    '--skip-git-repo-check',
    '-s',
    'danger-full-access',
    '--dangerously-bypass-hook-trust',
    ...args,
    prompt,
  ],
  env: { MOCK_KEY: 'dummy' },
  files: {
    '.codex/config.toml': `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false

[analytics]
enabled = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"

${[cwd, dirname(cwd)].map(trusted).join('\n')}`,
  },
});

const textOf = (content = []) => (typeof content === 'string' ? content : content.map((part) => part.text).join('\n'));

export const read = ({ tools = [], input }) => ({
  tools: tools.map((tool) => tool.name ?? tool.type),
  items: input.map(({ type, role, call_id, content, output }) =>
    role === 'assistant' || type?.endsWith('_call')
      ? { assistant: true }
      : { id: call_id, text: textOf(output ?? content) },
  ),
});

export function answer({ text, calls }) {
  const items = calls?.map(({ id: call_id, name, input }) =>
    typeof input === 'string'
      ? { type: 'custom_tool_call', call_id, name, input }
      : { type: 'function_call', call_id, name, arguments: JSON.stringify(input) },
  ) ?? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }];
  const response = { id: `resp_${process.hrtime.bigint()}` };
  return [
    { type: 'response.created', response },
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response },
  ];
}

const marked = (mark, text) => text.replace(/\n$/, '').replace(/^/gm, mark);

export const patch = (sections) => ({ name: 'apply_patch', input: `*** Begin Patch\n${sections}\n*** End Patch\n` });
export const shell = (cmd) => ({ name: 'exec_command', input: { cmd, login: false } });
export const write = (path, content) => patch(`*** Add File: ${path}\n${marked('+', content)}`);
export const edit = (path, from, to) => patch(`*** Update File: ${path}\n@@\n${marked('-', from)}\n${marked('+', to)}`);
