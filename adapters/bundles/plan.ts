// Which bundle each module goes into. A process loads a bundle when it first uses something in it, and pays for all
// of it, so modules are grouped by the work that needs them. The grouping changes speed, never behaviour.

/** The one library that is split as hardgate's own modules are, since every shell call loads it. */
export const SPLIT_LIBRARY = 'node_modules/unbash/dist';

type Table = Readonly<Record<string, RegExp>>;

/** By path, without `engine/` or `adapters/` and `.ts`. The first match wins, and the rest is the core. */
const OWN: Table = {
  library: /^library$/,
  doctor: /^(doctor\/|status\/|cli\/commands\/doctor)/,
  mcp: /^(mcp\/|cli\/commands\/mcp)/,
  images: /^images\//,
  globs: /^compile-glob$/,
  loading: /^(rules\/(?!definition|template|validate)|judge\/broken|disk\/(atomic|make-folder))/,
  schemas: /^(rules\/validate|judge\/schema|canonical)$/,
  findings:
    /^(logic\/(origin|blame|describe)|judge\/(blames|secrets|traces|waivers)|rules\/template|reporters\/(outcome|text)|documents\/json-spots)$/,
  yaml: /^documents\/(yaml|own-key)/,
  formats: /^documents\/(toml|frontmatter|jsonc|jsonl|json-errors|faults)/,
  files: /^(documents\/|judge\/(file|write|walk)$|hosts\/(current-text|replace|claude-edit)$)/,
  'shell-syntax': /^node_modules\/unbash\/dist\/(ansi-c|arithmetic|traversal)/,
  'shell-words': /^shell\/words\/(braces|expand|parameters|pattern|glob|assignments)/,
  'shell-rare': /^shell\/(commands\/(find|inner|pathspec|spared)|flow\/loops|places|programs\/work)/,
  shell: /^(node_modules\/unbash|shell)\//,
  hosts: /^hosts\/(codex|copilot|gemini|notebook|patch)/,
  check:
    /^(cli\/(commands\/check|report)|project\/(check|open)|judge\/(check|project|evidence|affected)|reporters\/reporters)$/,
  lifecycle:
    /^(hook\/(start|stop|settings|passed)|state\/(baseline|stats)|wiring\/|git\/|judge\/(signals|foreign|listing)$)/,
  commands:
    /^(cli\/(commands\/(?!hook)|child)|project\/|reporters\/|judge\/(examples|explain|flips|self-test)|memory-files|logic\/evaluate)/,
  logic: /^(logic\/|judge\/(rule|program|facts|findings|fault)$|wording$)/,
};

/** Entry points that must share one bundle, and those that are better off without the rest of their package. */
const LIBRARIES: Table = {
  // Together they make a text of over 128 kB, which V8 keeps out of its young heap. That spares a collection.
  shell: /^unbash/,
  globs: /^picomatch/,
  'lib-ajv-runtime': /^ajv\/dist\/runtime|^ajv-formats\/dist\/formats/,
  'lib-ajv': /^ajv/,
  'lib-sdk': /^@modelcontextprotocol|^zod/,
};

const firstMatch = (table: Table, name: string) => Object.keys(table).find((bundle) => table[bundle]?.test(name));

/** `path` is relative to the repository's top. */
export const bundleOfModule = (path: string): string =>
  firstMatch(OWN, path.replace(/^(engine|adapters)\/|\.ts$/g, '')) ?? 'core';

export const bundleOfLibrary = (specifier: string): string =>
  firstMatch(LIBRARIES, specifier) ?? `lib-${specifier.replace(/\/.*|[^\w-]/g, '')}`;
