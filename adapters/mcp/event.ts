// An `mcp_tool` hook gets no event. It gets the fields that adapters/plugin/hooks/hooks.json asks for, each as text:
// an object as JSON, a boolean as `true` or `false`, and an absent field as nothing.
import { Failure } from '../../engine/failure.ts';
import { isMapping, type Mapping } from '../../engine/value.ts';
import { jsonIn } from '../hosts/payload.ts';

function inputIn(text: unknown): Mapping {
  const input = typeof text === 'string' ? jsonIn(text) : text;
  if (!isMapping(input)) throw new Failure("the hook's `tool_input` is not a JSON object");
  return input;
}

/** The event that a command hook would have read. */
export function eventOf(substituted: Readonly<Record<string, unknown>>): object {
  const present = Object.fromEntries(Object.entries(substituted).filter(([, text]) => text !== ''));
  const { tool_input, stop_hook_active, interrupted, backgroundTaskId, returnCodeInterpretation, ...texts } = present;
  return {
    ...texts,
    tool_input: tool_input === undefined ? undefined : inputIn(tool_input),
    // A tool's whole response may be megabytes, so only the fields that tell its outcome are sent.
    tool_response: { interrupted: interrupted === 'true', backgroundTaskId, returnCodeInterpretation },
    stop_hook_active: stop_hook_active === 'true',
  };
}
