# Three ways in which a workflow hands a repository to a stranger.
# https://docs.github.com/en/actions/concepts/security/script-injections
let:
  # Of a workflow's jobs, or of a composite action.
  steps: { select: [{ var: "" }, jobs?.*.steps?.*, runs?.steps?.*] }
---
id: actions-pinned
title: Third-party actions and workflows are pinned to a commit
files: [".github/workflows/*.{yml,yaml}", "**/action.{yml,yaml}"]
optional: true
each: { filter: [{ merge: [{ use: steps }, { select: [{ var: "" }, jobs?.*] }] }, { exists: uses }] }
# This repository's and GitHub's own, a full commit hash, or an image's digest.
assert: { matches: [{ var: uses }, '^(\./|actions/|github/)|@[0-9a-f]{40}$|^docker://.*@sha256:[0-9a-f]{64}$', i] }
message: ${uses} is not pinned to a commit
fix: Replace the tag or branch, which its owner can move, with the full commit hash. Keep the version in a comment.
examples:
  pass:
    - jobs:
        test:
          steps:
            - uses: actions/checkout@v4
            - uses: Actions/cache@v4
            - uses: ./.github/actions/setup
            - uses: example/action@0123456789abcdef0123456789abcdef01234567
            - run: npm test
  block:
    - { jobs: { test: { steps: [{ uses: example/action@v1 }] } } }
    - { jobs: { test: { steps: [{ uses: example/action@0123456 }] } } }
    - { jobs: { test: { steps: [{ uses: "docker://alpine:3" }] } } }
    - { jobs: { call: { uses: example/repo/.github/workflows/ci.yml@main } } }
    - { runs: { using: composite, steps: [{ uses: example/action@v1 }] } }
---
id: actions-permissions
title: Every job's token has declared permissions
files: .github/workflows/*.{yml,yaml}
optional: true
each: jobs.*
assert:
  not:
    in:
      # A job that declares none has the workflow's.
      - if:
          - and: [{ "===": [{ var: [permissions, null] }, null] }, { "!==": [{ root: [permissions, null] }, null] }]
          - root: permissions
          - var: [permissions, null]
      - [null, write-all]
message: the job's permissions are undeclared, or are write-all
fix: "Add `permissions: { contents: read }` at the top of the workflow, and more only on the jobs that need it."
examples:
  pass:
    - { permissions: { contents: read }, jobs: { test: {} } }
    - { jobs: { test: { permissions: {} } } }
  block:
    - { jobs: { test: { permissions: read-all }, deploy: {} } }
    - { permissions: write-all, jobs: { test: {} } }
---
id: actions-script-injection
title: Text from an event is not pasted into a script
files: [".github/workflows/*.{yml,yaml}", "**/action.{yml,yaml}"]
optional: true
let:
  # One character of an expression, or a whole quoted text.
  piece: (?:'[^']{0,500}'|[^()'])
  injection:
    cat:
      # Inside an expression,
      - \$\{\{(?:'[^']{0,500}'|(?!\}\})[^']){0,500}?(?<![\w.-])github
      # unless it is only tested,
      - '(?<!(?:(?:contains|startsWith|endsWith)\s*\((?:'
      - { use: piece }
      - '|\('
      - { use: piece }
      - "{0,200}\\)){0,200}(?:\\("
      - { use: piece }
      - "{0,200})?|(?:[=!]=|!)\\s*)github)"
      # the branch's name,
      - '(?:\W{1,2}head_ref'
      # a field that holds an outsider's text,
      - '|\W{1,2}event\b(?!\W+(?:repository|inputs|pull_request\W+base)\b)(?:''\])?'
      - (?:[-\w.*']|\[[^\]]{0,100}\]|\[){0,200}?\b
      - "(?:title|body(?:_html|_text)?|message|email|description|homepage|page_name|display_title|head_branch|default_branch"
      - '|diff_hunk|added|modified|removed|comment\W{1,4}path|release\W{1,4}(?:tag_)?name'
      - '|head\W{1,4}(?:ref|label)|(?:author|committer|head_repository)\W{1,4}name)'
      # or an object that holds such fields, as in toJSON(github.event).
      - '|(?<=toJSON\s*\(\s*github)(?:\W{1,2}event(?:[.*\[\]''\d]{1,9}(?:issue|pull_requests?|head|repo|comment|review'
      - "|discussion|release|commits|head_commit|head_repository|author|committer|workflow_run|pages|changes)){0,5})?"
      - (?=[.*\[\]'\d]{0,9}\s*\))
      - ')\b(?![''\]]*\s*(?:[=!]=|&&))'
each: { use: steps }
assert:
  and:
    - if:
        - "==": [{ type: { var: [run, null] } }, string]
        - not: { matches: [{ var: run }, { use: injection }, is] }
        - true
    - if:
        - matches: [{ var: [uses, ""] }, ^actions/github-script@, i]
        - not: { matches: [{ var: [with.script, ""] }, { use: injection }, is] }
        - true
message: the script holds an expression whose text an outsider chooses
fix: Pass the value through `env:`, and read it in the script as a quoted variable, such as "$TITLE".
examples:
  pass:
    - jobs:
        test:
          steps:
            - { run: echo "$TITLE", env: { TITLE: "${{ github.event.issue.title }}" } }
            - run: gh pr view ${{ github.event.pull_request.number }} ${{ github.event.pull_request.head.sha }}
            - run: echo ${{ github.event.repository.name }} ${{ github.event_name }} github.event.issue.title
            - run: echo ${{ contains(github.event.issue.title, 'bug') }} ${{ github.head_ref == 'main' }}
            - run: echo ${{ (github.event.pull_request) && 'a' || 'b' }} ${{ format('{0}', inputs.to-github) }}
            - run: echo ${{ contains(toJSON(github.event.commits.*.message), '[skip ci]') }} ${{ !github.head_ref }}
            - run: echo ${{ contains(fromJSON('["a"]'), github.head_ref) }} ${{ github.head_ref && 'pr' || 'push' }}
            - run: echo ${{ toJSON(github.event.pull_request.base.repo) }} ${{ toJSON(github.event.issue.number) }}
            - run: true
  block:
    - { jobs: { test: { steps: [{ run: 'echo "${{ github.event.issue.title }}"' }] } } }
    - { jobs: { test: { steps: [{ run: "git checkout ${{github.head_ref}}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ github.event.commits[0].author.name }}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ GitHub.Event['comment']['Body'] }}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ format('{0}', github.event.pull_request.head.ref) }}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo '${{ toJSON(github.event) }}'" }] } } }
    - { jobs: { test: { steps: [{ run: "echo '${{ toJSON(github.event.commits[0]) }}'" }] } } }
    - { jobs: { test: { steps: [{ run: "echo '${{ toJSON(github.event.pull_request.head) }}'" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ github.event.release.name }}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ format('{{a:{0}}}', github.event.issue.title) }}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ contains(env.A, '(') || github.head_ref }}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ github.head_ref && github.head_ref || 'main' }}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ github.event.commits[fromJSON(env.N)].message }}" }] } } }
    - { jobs: { test: { steps: [{ run: "echo '${{ toJSON(github.event.commits.*.author) }}'" }] } } }
    - { jobs: { test: { steps: [{ run: "echo '${{ toJSON(github.event.workflow_run.head_commit) }}'" }] } } }
    - { jobs: { test: { steps: [{ run: "echo '${{ toJSON(github['event']) }}'" }] } } }
    - { jobs: { test: { steps: [{ run: "echo ${{ github['event']['issue']['title'] }}" }] } } }
    - { jobs: { test: { steps: [{ run: "cat ${{ github.event.comment.path }}" }] } } }
    - jobs:
        test:
          steps: [{ uses: actions/github-script@v7, with: { script: "log('${{ github.event.comment.body }}')" } }]
