# Git commands that lose work, or that skip the project's own checks.
let:
  dryRun:
    or: [{ in: [-n, { var: flags }] }, { in: [--dry-run, { var: flags }] }]
  forced:
    or: [{ in: [-f, { var: flags }] }, { in: [--force, { var: flags }] }]
  hooksMoved:
    in: [core.hookspath, { var: git.settings }]
---
id: git-force-push
title: No force push
command: git push
when: { not: { use: dryRun } }
assert:
  not:
    or:
      - use: forced
      - in: [--mirror, { var: flags }]
      - in: ["+", { var: initials }]
message: A force push can erase commits that others have pushed.
fix: Use `git push --force-with-lease`, with no `+` before the branch. It refuses if the remote has moved.
examples:
  pass:
    - git push -u origin fix-f
    - git push --force-with-lease origin topic
    - git push --force --dry-run
    - git push origin "$(git branch --show-current)"
    - git push origin "release/$VERSION"
  block:
    - git push --force
    - git -C ../api push -fq origin main
    - git push origin +main
    - git push --mirror
  undecidable:
    - git push $FLAGS
---
id: git-reset-hard
title: No hard reset
command: git reset
assert:
  not: { in: [--hard, { var: flags }] }
message: "`git reset --hard` destroys uncommitted changes."
fix: Use `git stash` to set changes aside, or `git reset --keep` to move the branch and keep them.
examples:
  pass:
    - git reset --soft HEAD~1
    - git reset HEAD -- "$file"
  block:
    - git reset --hard
    - git reset origin/main --hard
---
id: git-clean
title: No forced clean
command: git clean
when: { not: { use: dryRun } }
assert:
  not: { or: [{ use: forced }, { in: [clean.requireforce, { var: git.settings }] }] }
message: "`git clean -f` deletes untracked files, which git cannot bring back."
fix: List them with `git clean -n` and remove the ones you made by name, or set them aside with `git stash -u`.
examples:
  pass:
    - git clean -n
    - git clean -fdn
  block:
    - git clean -fdx
    - git clean --force
    - git -c clean.requireForce=false clean -d
---
id: git-discard-all
title: No discarding of all changes
command: [git checkout, git restore, git switch]
let:
  everything:
    or:
      - use: forced
      - in: [--discard-changes, { var: flags }]
      - some: [{ var: paths }, { var: isRoot }]
      - and:
          - or: [{ in: [".", { var: initials }] }, { in: [":", { var: initials }] }, { in: ["*", { var: initials }] }]
          - or:
              - some: [{ var: operands }, { matches: [{ var: "" }, '^(?=.)(:/|:\(top\))?((\.\.?|\*+)(/|$))*$'] }]
              # With exclusions alone, git starts from everything.
              - all: [{ var: operands }, { matches: [{ var: "" }, '^:([!^]|\(exclude\))'] }]
  onlyUnstages:
    and:
      - or: [{ in: [-S, { var: flags }] }, { in: [--staged, { var: flags }] }]
      - none: [{ var: literalFlags }, { in: [{ var: "" }, [-W, --worktree]] }]
  asksFirst:
    some: [{ var: literalFlags }, { in: [{ var: "" }, [-p, --patch]] }]
  settlesConflicts:
    some: [{ var: literalFlags }, { in: [{ var: "" }, [--ours, --theirs]] }]
when: { not: { or: [{ use: onlyUnstages }, { use: asksFirst }, { use: settlesConflicts }] } }
assert: { not: { use: everything } }
message: This git command throws away every uncommitted change where it runs, including those that you did not make.
fix: Name the files to restore, or set the changes aside with `git stash`.
examples:
  pass:
    - git checkout main
    - git checkout -b "$name"
    - git checkout -- src/app.js
    - git checkout "fix/$ticket"
    - git restore --staged .
    - git checkout --theirs -- $(git diff --name-only --diff-filter=U)
  block:
    - git checkout -- .
    - git checkout -f main
    - git restore .
    - git restore './*'
    - git restore ':!README.md'
    - git restore --staged --worktree :/
    - git switch --discard-changes main
---
id: git-drop-stash
title: No dropping of stashes
command: [git stash drop, git stash clear]
assert: false
message: A git stash may hold the only copy of someone's work.
fix: Leave the stash where it is. `git stash pop` removes one after applying it.
examples:
  pass:
    - git stash pop
    - git stash push -m drop
  block:
    - git stash drop stash@{1}
    - git stash clear
---
id: git-delete-repository
title: No deletion of the repository
writes: "{.git,.git/HEAD,.git/objects,.git/objects/pack/*.pack}"
when: { var: direct }
assert: { "!=": [{ var: action }, delete] }
message: Deleting ${path} breaks the repository, and can lose every commit, branch and stash that has not been pushed.
fix: Leave the repository in place. To start afresh, make a new branch with `git switch --orphan NAME`.
examples:
  pass:
    - { path: .git/index.lock, action: delete }
    - { path: vendor/library/.git, action: delete }
  block:
    - { path: .git, action: delete }
    - { path: .git/HEAD, action: delete }
---
id: git-no-verify
title: No commit that skips the hooks
command: git commit
assert:
  not:
    or: [{ in: [--no-verify, { var: flags }] }, { in: [-n, { var: flags }] }, { use: hooksMoved }]
message: "`git commit --no-verify` skips the checks that the project runs on each commit."
fix: Commit with the hooks on, and correct what they report.
examples:
  pass:
    - git commit -m "explain --no-verify"
    - git commit -am "$message"
  block:
    - git commit --no-verify -m wip
    - git commit -nm wip
    - git -c core.hooksPath=/dev/null commit -m wip
---
id: git-no-verify-push
title: No push or merge that skips the hooks
command: [git push, git merge, git pull, git rebase, git am]
# These commands often take a branch from a variable, so only a flag that is spelled out counts.
assert:
  not:
    or: [{ in: [--no-verify, { var: literalFlags }] }, { use: hooksMoved }]
message: "`--no-verify` skips the checks that the project runs in its git hooks."
fix: Run the command with the hooks on, and correct what they report.
examples:
  pass:
    - git push -n
    - git merge "$branch"
  block:
    - git push --no-verify
    - git merge --no-verify topic
