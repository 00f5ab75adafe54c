export const name = '@google/gemini-cli';
export const version = '0.72.0';
export const endpoint = /:streamGenerateContent$/;

export const launch = ({ url, prompt, args }) => ({
  args: ['-m', 'gemini-2.5-flash', '--approval-mode', 'yolo', '-p', prompt, ...args],
  env: {
    GEMINI_API_KEY: 'dummy',
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    // It otherwise starts twice, to raise its memory limit.
    GEMINI_CLI_NO_RELAUNCH: 'true',
  },
  files: {
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      model: { disableLoopDetection: true },
    }),
  },
});

const itemOf = ({ text = '', functionResponse: result }) =>
  result
    ? { id: result.id, text: Object.values(result.response).join('\n'), isError: 'error' in result.response }
    : { text };

export const read = ({ tools = [], contents }) => ({
  tools: tools.flatMap((group) => group.functionDeclarations ?? []).map((tool) => tool.name),
  items: contents.flatMap(({ role, parts }) => (role === 'model' ? { assistant: true } : parts.map(itemOf))),
});

export function answer({ text, calls }) {
  const parts = calls?.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } })) ?? [{ text }];
  return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }];
}

export const shell = (command) => ({ name: 'run_shell_command', input: { command } });
export const write = (file_path, content) => ({ name: 'write_file', input: { file_path, content } });
export const edit = (file_path, old_string, new_string) => ({
  name: 'replace',
  input: { file_path, old_string, new_string, instruction: 'Change it.' },
});
