// A model that plays scripted steps, and records what the CLI tells it.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

function send(response, events) {
  const frame = (event) =>
    `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map(frame).join(''));
}

export function createMock(cli, steps) {
  const seen = { calls: [], context: [], turnEnds: 0, tools: [] };
  const queue = [...steps];
  const waiting = new Map();

  function record(items, now) {
    for (const { id, text, isError } of items.slice(items.findLastIndex((item) => item.assistant) + 1)) {
      // Gemini CLI puts the tool's name before the id.
      const sent = waiting.get(id?.match(/call_\d+/)?.[0]);
      if (sent) Object.assign(sent.call, { result: text, isError, ms: now - sent.at });
      else seen.context.push({ afterCalls: seen.calls.length, text });
    }
  }

  function nextTurn() {
    const step = queue.shift() ?? { text: 'Done.' };
    if (step.text !== undefined) {
      seen.turnEnds += 1;
      return step;
    }
    const calls = [step].flat().map(({ name, input }) => {
      const id = `call_${process.pid}${seen.calls.length}`;
      const call = { name };
      seen.calls.push(call);
      waiting.set(id, { call, at: performance.now() });
      return { id, name, input };
    });
    return { calls };
  }

  const server = createServer(async (request, response) => {
    const now = performance.now();
    if (request.method !== 'POST' || !cli.endpoint.test(request.url.split('?')[0]))
      return response.writeHead(404).end('{}');
    const { tools, items } = cli.read(await json(request));
    // A request that offers no tools is one of the CLI's own side questions.
    if (tools.length === 0) return send(response, cli.answer({ text: 'ok' }));
    seen.tools = tools;
    record(items, now);
    send(response, cli.answer(nextTurn()));
  });
  return { server, seen };
}
