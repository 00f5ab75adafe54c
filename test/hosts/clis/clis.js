// One module per real CLI. Each gives:
//   name, version   its npm package
//   launch(run)     the arguments, variables and home files that point it at the mock
//   endpoint        the mock's path
//   read(request)   the tools on offer, and the conversation as { assistant } and { text, id?, isError? } items
//   answer(turn)    the server-sent events for { text } or { calls }
//   shell, write, edit   its own calls for the same three jobs
import * as claude from './claude.js';
import * as codex from './codex.js';
import * as copilot from './copilot.js';
import * as gemini from './gemini.js';

export const CLIS = { claude, codex, gemini, copilot };
