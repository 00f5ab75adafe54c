// A gate as lines of JSON. Each rule and each kind of glob has its own line, which is decoded when it is first read:
// a tool call needs a few of them, however many there are.
import type { Gate } from '../../engine/rules/gate.ts';
import { quietly } from './folder.ts';

interface Holder {
  readonly gate: Gate;
}

/** The holder stands last, so that a text which was cut short does not parse. It says where each other line starts. */
export function toLines(holder: Holder): string {
  const { rules, groups, ...rest } = holder.gate.current;
  let [text, length] = ['', 0];
  const startOf = (part: unknown) => {
    const [line, start] = [`${JSON.stringify(part)}\n`, length];
    text += line;
    length += Buffer.byteLength(line);
    return start;
  };
  const current = {
    ...rest,
    groups: Object.fromEntries(Object.entries(groups).map(([kind, group]) => [kind, startOf(group)])),
    rules: rules.map(startOf),
  };
  return text + JSON.stringify({ ...holder, gate: { ...holder.gate, current } });
}

const LINE_FEED = 10;

/** Undefined unless the bytes are whole. */
export const fromLines = <T extends Holder>(bytes: Buffer): T | undefined =>
  quietly(() => {
    const decoding: ProxyHandler<Record<string | symbol, unknown>> = {
      get(parts, key) {
        const start = parts[key];
        if (typeof start === 'number' && key !== 'length')
          parts[key] = JSON.parse(bytes.toString('utf8', start, bytes.indexOf(LINE_FEED, start)));
        return parts[key];
      },
    };
    const holder = JSON.parse(bytes.toString('utf8', bytes.lastIndexOf(LINE_FEED) + 1));
    const { current } = holder.gate;
    current.groups = new Proxy(current.groups, decoding);
    current.rules = new Proxy(current.rules, decoding);
    return holder;
  });
