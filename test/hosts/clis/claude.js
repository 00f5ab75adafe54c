export const name = '@anthropic-ai/claude-code';
export const version = '2.1.361';
export const endpoint = /^\/v1\/messages$/;

export function launch({ url, prompt, steps, args }) {
  const unless = (option, value) => (args.includes(option) || !value ? [] : [option, value]);
  const tools = new Set(steps.flat().flatMap((step) => step.name ?? []));
  return {
    args: [
      ...['-p', prompt, '--output-format', 'stream-json', '--verbose'],
      ...unless('--permission-mode', 'default'),
      ...unless('--allowedTools', [...tools].join(',')),
      ...args,
    ],
    env: {
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
  };
}

const blocksOf = (content = []) => (typeof content === 'string' ? [{ text: content }] : content);

const itemOf = ({ text, tool_use_id, content, is_error }) => ({
  id: tool_use_id,
  isError: is_error,
  text:
    text ??
    blocksOf(content)
      .map((block) => block.text ?? '')
      .join('\n'),
});

export const read = ({ tools = [], messages }) => ({
  tools: tools.map((tool) => tool.name),
  items: messages.flatMap(({ role, content }) =>
    role === 'assistant' ? { assistant: true } : blocksOf(content).map(itemOf),
  ),
});

export function answer({ text, calls }) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const id = `msg_${process.hrtime.bigint()}`;
  const blocks = calls?.map(({ id, name, input }) => [
    { type: 'tool_use', id, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ]) ?? [
    [
      { type: 'text', text: '' },
      { type: 'text_delta', text },
    ],
  ];
  return [
    { type: 'message_start', message: { id, type: 'message', role: 'assistant', model: 'mock', content: [], usage } },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: calls ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

export const shell = (command) => ({ name: 'Bash', input: { command } });
export const write = (file_path, content) => ({ name: 'Write', input: { file_path, content } });
export const edit = (file_path, old_string, new_string) => ({
  name: 'Edit',
  input: { file_path, old_string, new_string },
});
