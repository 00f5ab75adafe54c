import { once } from 'node:events';
import { type CallToolRequest, type CallToolResult, Server } from '@modelcontextprotocol/server';
import { Failure, messageOf } from '../../engine/failure.ts';
import { print } from '../cli/streams.ts';
import { diskFiles } from '../disk/files.ts';
import { VERSION } from '../disk/install.ts';
import { rootFinder } from '../disk/roots.ts';
import { findingsText } from '../reporters/text.ts';
import { findingOfError } from '../setting.ts';
import { answerHook, rehearse } from './hooks.ts';
import { runTool, TOOLS } from './tools.ts';
import { resultOf, stdioTransport } from './transport.ts';
import { startWatchdog } from './watchdog.ts';

async function answer(
  { name, arguments: input = {} }: CallToolRequest['params'],
  project: string,
  signal: AbortSignal,
): Promise<string> {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw new Failure(`there is no tool "${name}"`);
  return runTool(tool, input, project, signal);
}

const failureOf = (error: unknown): CallToolResult => ({
  ...resultOf(findingsText([findingOfError(error)], { inFull: 1, listed: 0 })),
  isError: true,
});

/** Serves until standard input is closed and all is answered. False if it had to give up before that. */
export async function serve(project: string): Promise<boolean> {
  // The SDK's higher-level server cannot list its tools in some folders only.
  const server = new Server({ name: 'hardgate', version: VERSION }, { capabilities: { tools: {} } });
  const hasRules = () => rootFinder(diskFiles())(project).length > 0;
  server.setRequestHandler('tools/list', () => ({ tools: hasRules() ? TOOLS : [] }));
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
    answer(params, project, mcpReq.signal).then(resultOf, failureOf),
  );

  server.oninitialized = () => {
    if (!hasRules()) return;
    startWatchdog();
    void rehearse(project);
  };

  let whole = true;
  // The JSON parser's message would quote the event.
  server.onerror = (error) =>
    print(2, `hardgate mcp: ${error instanceof SyntaxError ? 'a message is not valid JSON' : messageOf(error)}\n`);
  server.onclose = () => {
    whole = false;
  };
  await server.connect(stdioTransport((message) => answerHook(message, project)));
  await once(process, 'beforeExit');
  return whole;
}
