- id: hardgate
  name: hardgate
  description: Check the whole project against its hardgate rules.
  entry: hardgate check
  language: node
  pass_filenames: false
  always_run: true

# With nothing staged this checks nothing, so it is no use to `pre-commit run --all-files`.
- id: hardgate-staged
  name: hardgate (staged files)
  description: Check the staged files, and those whose facts or rules they change.
  entry: hardgate check --staged
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
