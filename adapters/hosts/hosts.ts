import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';
import type { Host, HostName } from './host.ts';

export const HOSTS: Record<HostName, Host> = { claude, codex, gemini, copilot };
