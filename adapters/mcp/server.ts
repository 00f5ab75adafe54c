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
import { isMapping } from '../../engine/value.ts';
import { print } from '../cli/streams.ts';
import { diskFiles } from '../disk/files.ts';
import { VERSION } from '../disk/install.ts';
import { rootFinder } from '../disk/roots.ts';
import { respondTo } from '../hook/respond.ts';
import type { Reply } from '../hosts/host.ts';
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
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw new Failure(`there is no tool "${name}"`);
  return runTool(tool, input, project, signal);
}

const resultOf = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

const failureOf = (error: unknown): CallToolResult => ({
  ...resultOf(findingsText([findingOfError(error)], { inFull: 1, listed: 0 })),
  isError: true,
});

/**
 * Answers calls of the unlisted tool `hook` before they reach the SDK's server, which would validate each five more
 * times. The host reads the text as it would a command hook's stdout, where every refusal is also given as JSON.
 */
function answerHooks(transport: StdioServerTransport, project: string): void {
  const others = transport.onmessage;
  transport.onmessage = (message) => {
    if (!('id' in message && 'method' in message && message.method === 'tools/call' && message.params?.name === 'hook'))
      return others?.(message);
    const read = () => eventOf(isMapping(message.params?.arguments) ? message.params.arguments : {});
    let sent = false;
    const send = ({ stdout }: Reply) => {
      if (!sent) void transport.send({ jsonrpc: '2.0', id: message.id, result: resultOf(stdout) });
      sent = true;
    };
    send(respondTo(read, { door: 'plugin', ifConfigured: true, project, replyEarly: send }));
  };
}

/** Serves until standard input is closed and all is answered. False if it had to give up before that. */
export async function serve(project: string): Promise<boolean> {
  // The SDK's higher-level server cannot list its tools in some folders only.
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
  const transport = new StdioServerTransport(lines, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  await server.connect(transport);
  answerHooks(transport, project);
  await once(process, 'beforeExit');
  return whole;
}
