import { once } from 'node:events';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  type CallToolRequest,
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { Failure, messageOf } from '../../engine/failure.ts';
import { print } from '../cli/streams.ts';
import { diskFiles } from '../disk/files.ts';
import { VERSION } from '../disk/install.ts';
import { rootFinder } from '../disk/roots.ts';
import { respondTo } from '../hook/respond.ts';
import { findingsText } from '../reporters/text.ts';
import { findingOfError } from '../setting.ts';
import { eventOf } from './event.ts';
import { wholeLines } from './lines.ts';
import { runTool, TOOLS } from './tools.ts';

const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

async function answer(
  { name, arguments: input = {} }: CallToolRequest['params'],
  project: string,
  signal: AbortSignal,
): Promise<string> {
  // The host reads this text as it would a command hook's stdout, where every refusal is also given as JSON.
  if (name === 'hook') return respondTo(() => eventOf(input), { door: 'plugin', ifConfigured: true, project }).stdout;
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw new Failure(`there is no tool "${name}"`);
  return runTool(tool, input, project, signal);
}

const resultOf = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

const failureOf = (error: unknown): CallToolResult => ({
  ...resultOf(findingsText([findingOfError(error)], { inFull: 1, listed: 0 })),
  isError: true,
});

/** Serves until standard input is closed and all is answered. False if it had to give up before that. */
export async function serve(project: string): Promise<boolean> {
  // The SDK's higher-level server cannot keep a tool, here `hook`, out of the list.
  const server = new Server({ name: 'hardgate', version: VERSION }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: rootFinder(diskFiles())(project).length > 0 ? TOOLS : [],
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
    answer(params, project, signal).then(resultOf, failureOf),
  );

  let whole = true;
  // The JSON parser's message would quote the event.
  server.onerror = (error) =>
    print(2, `hardgate mcp: ${error instanceof SyntaxError ? 'a message is not valid JSON' : messageOf(error)}\n`);
  server.onclose = () => {
    whole = false;
    process.stdin.destroy();
  };
  const lines = process.stdin.pipe(wholeLines(MAX_MESSAGE_BYTES));
  await server.connect(new StdioServerTransport(lines, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }));
  await once(process, 'beforeExit');
  return whole;
}
