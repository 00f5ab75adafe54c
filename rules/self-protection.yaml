# Always on. $state is hardgate's state folder, $install the folder that it is installed in, and $pack each folder
# that a pack's rules come from.
id: hardgate/standard
title: A person approves changes to the rules
writes: ["**/.hardgate", "**/.hardgate/**", $pack/**]
level: ask
assert: false
message: this would ${action} ${path}, which is part of the standard that .hardgate sets
fix: Change the work so that it meets the rules. If a rule is wrong, tell the user.
examples:
  pass: [posts/a/manifest.json, docs/hardgate.md]
  block: [.hardgate/rules/G07b.yaml, { path: .hardgate/lock.json, action: delete }, site/.hardgate/config.yaml]
---
id: hardgate/hook-settings
title: A person approves changes to an agent's hook settings
writes:
  - "**/.claude/settings{,.local}.json"
  - "**/.codex/{hooks.json,config.toml}"
  - "**/.gemini/settings.json"
  - "**/.github/hooks/*.json"
  - "**/.github/copilot/settings{,.local}.json"
  - "**/{.claude,.codex,.gemini,.github/hooks,.github/copilot}/‹files›"
  - ~/.{claude,codex,gemini,copilot}/‹files›
  - ~/.claude/settings{,.local}.json
  - ~/.claude/plugins/*.json
  - ~/.codex/{hooks.json,config.toml}
  - ~/.gemini/{settings,trustedFolders}.json
  - ~/.copilot/{config.json,settings.json,hooks/*.json}
  - /etc/claude-code/managed-settings.json
level: ask
assert: false
message: this would ${action} ${path}, which decides whether hooks run
fix: Tell the user which setting you need, and let them change it.
examples:
  pass: [.claude/commands/review.md, .vscode/settings.json]
  block: [.claude/settings.local.json, ~/.claude/settings.json, .codex/hooks.json, .github/hooks/hardgate.json]
---
id: hardgate/installation
title: A person approves changes to hardgate's own files
writes:
  - $state/**
  - $install/{dist,rules,schemas,adapters/plugin}/**
  - $install/package.json
  - ~/.claude/plugins/cache/*/hardgate/**
  - node_modules/hardgate/**
  - node_modules/.bin/hardgate
level: ask
# Removing all of node_modules is ordinary work, and a missing hardgate refuses every call.
assert: { and: [{ "==": [{ var: action }, delete] }, { not: { var: direct } }] }
message: this would ${action} ${path}, which is hardgate's own
fix: Leave hardgate's files as they are. If it is faulty, tell the user.
examples:
  pass:
    - node_modules/left-pad/index.js
    - $subject: { path: node_modules, action: delete }
      $files: [node_modules/hardgate/package.json]
  block: [node_modules/hardgate/dist/hardgate.cjs, { path: node_modules/hardgate, action: delete }]
---
id: hardgate/approval
title: A person approves the standard
command: [hardgate lock, hardgate init]
level: ask
when: { none: [{ var: literalFlags }, { in: [{ var: "" }, [--help, -h]] }] }
assert: false
message: this would approve the rules in .hardgate, or change how they are wired
fix: Ask the user to review the change and run the command themselves.
examples:
  pass: [hardgate check, hardgate lock --help]
  block: [hardgate lock, npx hardgate init]
---
id: hardgate/removal
title: A person approves removing hardgate
command:
  - npm uninstall
  - pnpm remove
  - yarn remove
  - yarn global remove
  - bun remove
  - claude plugin uninstall
  - claude plugin remove
  - claude plugin disable
level: ask
when: { some: [{ var: operands }, { matches: [{ var: "" }, "^hardgate(@|$)"] }] }
assert: false
message: this would remove hardgate
fix: Tell the user if hardgate is in the way.
examples:
  pass: [npm uninstall left-pad]
  block: [npm uninstall hardgate, claude plugin disable hardgate@hardgate]
