# Not `language: node`: that installs globally from git, and npm then leaves out what the build needs.
- id: hardgate
  name: hardgate
  description: Check the whole project against its hardgate rules.
  entry: adapters/action/hardgate.sh check
  language: script
  pass_filenames: false
  always_run: true

# With nothing staged this checks nothing, so it is no use to `pre-commit run --all-files`.
- id: hardgate-staged
  name: hardgate (staged files)
  description: Check the staged files, and those whose facts or rules they change.
  entry: adapters/action/hardgate.sh check --staged
  language: script
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
