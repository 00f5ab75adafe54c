name: hardgate
description: Check the project against its hardgate rules. The step fails on a block, and when it could not tell.

inputs:
  paths:
    description: Files or folders to check, one a line. The default is the whole project.
    default: ""
  working-directory:
    description: Where to run. The project is found by walking up from here.
    default: .
  changed:
    description: Check only what has changed since this git ref, which must have been fetched.
    default: ""
  shard:
    description: Check one share of the files, written I/N.
    default: ""
  locked:
    description: With true, fail unless the rules have a lock.
    default: "false"
  allow-empty:
    description: With true, pass even if no rule applied to anything.
    default: "false"
  format:
    description: The report's format, one of github, text, json, sarif and junit.
    default: github
  output:
    description: A file to write the report to, in place of the log.
    default: ""

runs:
  using: composite
  steps:
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CHANGED: ${{ inputs.changed }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_LOCKED: ${{ inputs.locked }}
        INPUT_ALLOW_EMPTY: ${{ inputs.allow-empty }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
      run: bash "$GITHUB_ACTION_PATH/check.sh"
