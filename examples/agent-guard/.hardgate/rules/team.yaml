id: no-commit-on-main
title: Work is committed on a branch
command: git commit
assert:
  "!=": [{ var: git.branch }, main]
message: This would commit on main.
fix: Start a branch with `git switch -c NAME`, and commit there.
examples:
  pass:
    - git switch -c topic && git commit -m "Add a page"
  block:
    - git switch main && git commit -m "Add a page"
---
id: use-pnpm
title: Packages are managed with pnpm
command: [npm install, npm ci, npm uninstall, npm update]
assert:
  some: [{ var: literalFlags }, { in: [{ var: "" }, [-g, --global]] }]
message: npm would write a second lock file and lay out node_modules differently.
fix: Use `pnpm install`, `pnpm add`, `pnpm remove` or `pnpm update`.
examples:
  pass:
    - pnpm add zod
    - npm view zod version
    - npm install -g pnpm
  block:
    - npm i zod
    - cd web && npm ci
---
id: frozen-migrations
title: A migration never changes once it exists
writes: migrations/**
assert:
  "==": [{ var: action }, create]
message: ${path} may already have run on a database.
fix: Add a new migration that makes the change.
examples:
  pass:
    - migrations/002_email.sql
  block:
    - { $subject: migrations/001_users.sql, $files: { migrations/001_users.sql: "select 1;" } }
---
id: test-before-push
title: The tests pass before a push
command: git push
assert:
  passedSinceEdit: pnpm test
message: The tests have not passed since the last edit.
fix: Run `pnpm test` with no pipe after it, then push.
examples:
  pass:
    - pnpm test && git push
  block:
    - git push
