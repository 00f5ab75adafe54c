// MCP over standard input and output. The SDK's own transport takes quadratic time over a long message,
// and validating a hook's call there costs about as much as judging it.
import {
  type CallToolResult,
  INVALID_REQUEST,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server';
import { pastLimit } from '../../engine/documents/limits.ts';
import { isMapping } from '../../engine/value.ts';
import { print } from '../cli/streams.ts';
import { afterNews } from './rule-watch.ts';

const LINE_FEED = 10;
const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

/** Returns what takes the chunks of a stream. That throws a Failure once a line is longer than `mostBytes`. */
export function lineReader(mostBytes: number, onLine: (line: string) => void): (chunk: Buffer) => void {
  let held: Buffer[] = [];
  let length = 0;
  return (chunk) => {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(LINE_FEED, start) + 1;
      const part = chunk.subarray(start, end || undefined);
      held.push(part);
      start += part.length;
      length += part.length;
      if (length > mostBytes) throw pastLimit(mostBytes, 'bytes in one message');
      if (end === 0) return;
      const line = Buffer.concat(held, length).toString();
      [held, length] = [[], 0];
      onLine(line);
    }
  };
}

export const resultOf = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

export function send(message: JSONRPCMessage): void {
  print(1, `${JSON.stringify(message)}\n`);
}

/** A request that cannot be read still gets a reply, or its sender would wait for ever. */
function refuse(message: unknown): void {
  if (!isMapping(message) || !('method' in message)) return;
  const { id } = message;
  if (typeof id === 'number' || typeof id === 'string')
    send({ jsonrpc: '2.0', id, error: { code: INVALID_REQUEST, message: 'not a valid JSON-RPC request' } });
}

/** `answer` sees each message first, and says whether it has dealt with it. The rest go to the SDK's server. */
export function stdioTransport(answer: (message: unknown) => boolean): Transport {
  function handle(line: string): void {
    let message: unknown;
    try {
      message = JSON.parse(line);
      if (!answer(message)) transport.onmessage?.(parseJSONRPCMessage(message));
    } catch (error) {
      refuse(message);
      transport.onerror?.(error as Error);
    }
  }
  const take = lineReader(MAX_MESSAGE_BYTES, (line) => afterNews(() => handle(line)));
  const giveUp = (error: Error) => {
    transport.onerror?.(error);
    void transport.close();
  };
  const transport: Transport = {
    async start() {
      process.stdin.on('error', giveUp).on('data', (chunk: Buffer) => {
        try {
          take(chunk);
        } catch (error) {
          giveUp(error as Error);
        }
      });
    },
    send: async (message) => send(message),
    async close() {
      process.stdin.destroy();
      transport.onclose?.();
    },
  };
  return transport;
}
