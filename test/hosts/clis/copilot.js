export const name = '@github/copilot';
export const version = '1.0.102';
export const endpoint = /^\/v1\/chat\/completions$/;

export const launch = ({ url, prompt, args, installed }) => ({
  args: ['--allow-all-tools', '-p', prompt, ...args],
  env: {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: 'dummy',
    COPILOT_MODEL: 'mock',
    COPILOT_ALLOW_ALL: 'true',
    // It unpacks itself here, which is too slow to repeat for every run.
    XDG_CACHE_HOME: `${installed}/unpacked`,
  },
});

const textOf = (content) => (Array.isArray(content) ? content.map((part) => part.text).join('\n') : content);

export const read = ({ tools = [], messages }) => ({
  tools: tools.map((tool) => (tool.function ?? tool.custom).name),
  items: messages.map(({ role, tool_call_id, content }) =>
    role === 'assistant' ? { assistant: true } : { id: tool_call_id, text: textOf(content) },
  ),
});

export function answer({ text, calls }) {
  const tool_calls = calls?.map(({ id, name, input }, index) =>
    typeof input === 'string'
      ? { index, id, type: 'custom', custom: { name, input } }
      : { index, id, type: 'function', function: { name, arguments: JSON.stringify(input) } },
  );
  const choice = {
    index: 0,
    delta: { role: 'assistant', content: text, tool_calls },
    finish_reason: calls ? 'tool_calls' : 'stop',
  };
  return [{ id: 'chat', object: 'chat.completion.chunk', model: 'mock', choices: [choice] }, '[DONE]'];
}

export const shell = (command) => ({ name: 'bash', input: { command, description: 'Run it.' } });
export const write = (path, file_text) => ({ name: 'create', input: { path, file_text } });
export const edit = (path, old_str, new_str) => ({ name: 'edit', input: { path, old_str, new_str } });
