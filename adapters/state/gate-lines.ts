// A gate as lines of JSON. Each rule and each kind of glob has its own line, which is parsed when it is first read:
// a tool call needs a few of them, however many there are.
import type { Gate } from '../../engine/rules/gate.ts';
import { escaped } from '../../engine/wording.ts';
import { quietly } from './folder.ts';

interface Holder {
  readonly gate: Gate;
}

export function toLines(holder: Holder): string {
  const { rules, groups, ...rest } = holder.gate.current;
  const head = { ...holder, gate: { ...holder.gate, current: { ...rest, groups: Object.keys(groups) } } };
  const lines = [head, ...Object.values(groups), ...rules].map((part) => JSON.stringify(part));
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

export const fromLines = <T extends Holder>(text: string | undefined): T | undefined =>
  text === undefined
    ? undefined
    : quietly(() => {
        const lines = text.split('\n');
        const holder = JSON.parse(lines.shift() ?? '');
        const { current } = holder.gate;
        const groups = current.groups.map((kind: string) => [kind, lines.shift()]);
        current.groups = new Proxy(Object.fromEntries(groups), PARSING);
        current.rules = new Proxy(lines, PARSING as ProxyHandler<object>);
        return holder;
      });
