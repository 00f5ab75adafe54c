import { EXIT_CODES } from '../../../engine/report.ts';
import { givenPath } from '../../disk/machine.ts';
import { serve } from '../../mcp/server.ts';
import { sessionStart } from '../../mcp/session-start.ts';
import type { Command } from '../command.ts';
import { print, readInput } from '../streams.ts';

const INPUT_SECONDS = 5;
const MAX_START_BYTES = 1024 * 1024;

export const mcpCommand: Command = {
  summary: 'Stay running as an MCP server on standard input and output, for the Claude Code plugin',
  usage: '[options]',
  options: {
    'session-start': { help: "answer the plugin's SessionStart event, which no server can be sent, and exit" },
  },
  async run(given) {
    const project = givenPath(process.env.CLAUDE_PROJECT_DIR);
    if (!given.has('session-start')) return (await serve(project)) ? 0 : EXIT_CODES.undecidable;
    const read = () => JSON.parse(readInput(INPUT_SECONDS, MAX_START_BYTES).toString());
    const { code, stdout, stderr } = sessionStart(read, project, process.env.AI_AGENT);
    print(1, stdout);
    print(2, stderr);
    return code;
  },
};
