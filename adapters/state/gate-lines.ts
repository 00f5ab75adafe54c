// A gate as lines of JSON. Each rule and each kind of glob has its own line, which is parsed when it is first read:
// a tool call needs a few of them, however many there are.
import type { Gate } from '../../engine/rules/gate.ts';
import { escaped } from '../../engine/wording.ts';
import { quietly } from './folder.ts';

interface Holder {
  readonly gate: Gate;
}

/** The holder stands last, so that a text which was cut short does not parse. */
export function toLines(holder: Holder): string {
  const { rules, groups, ...rest } = holder.gate.current;
  const frame = { ...holder, gate: { ...holder.gate, current: { ...rest, groups: Object.keys(groups) } } };
  const lines = [...Object.values(groups), ...rules, frame].map((part) => JSON.stringify(part));
  // One character past ASCII would double the memory that the whole text takes.
  return escaped(lines.join('\n'), /[^\n -~]/g);
}

const PARSING: ProxyHandler<Record<string | symbol, unknown>> = {
  get(lines, key) {
    const line = lines[key];
    if (typeof line === 'string') lines[key] = JSON.parse(line);
    return lines[key];
  },
};

/** Undefined unless the text is whole. */
export const fromLines = <T extends Holder>(text = ''): T | undefined =>
  quietly(() => {
    const lines = text.split('\n');
    const holder = JSON.parse(lines.pop() ?? '');
    const { current } = holder.gate;
    const groups = current.groups.map((kind: string) => [kind, lines.shift()]);
    current.groups = new Proxy(Object.fromEntries(groups), PARSING);
    current.rules = new Proxy(lines, PARSING as ProxyHandler<object>);
    return holder;
  });
