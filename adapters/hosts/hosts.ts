import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';
import type { Host, HostName } from './host.ts';

/** Getters, so that a host's code is loaded only for its own events. */
export const HOSTS: Record<HostName, Host> = {
  claude,
  get codex() {
    return codex;
  },
  get gemini() {
    return gemini;
  },
  get copilot() {
    return copilot;
  },
};
