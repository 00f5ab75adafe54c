// What `init` writes into a new project.

export const STARTER_PACKS = ['git', 'filesystem', 'secrets'];

export const STARTER_CONFIG = `# packs: shipped packs by name, ./folders, or installed npm packages.
# Other keys: ignore, waivers, gates.
packs: []
`;

export const STARTER_RULE = `id: no-conflict-markers
title: No file holds an unresolved merge conflict
files: "**/*.{js,jsx,mjs,cjs,ts,tsx,py,rb,go,rs,java,c,h,cpp,cs,php,sh,css,html,json,yaml,yml,toml}"
format: text
optional: true
assert:
  not: { matches: [{ var: text }, "^(<{7}|>{7}) ", m] }
fix: Resolve the conflict and remove its markers.
examples:
  pass:
    - "const answer = 42;\\n"
  block:
    - "<<<<<<< HEAD\\nconst answer = 42;\\n=======\\nconst answer = 43;\\n>>>>>>> topic\\n"
`;
