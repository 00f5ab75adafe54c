#!/usr/bin/env bash
# Turns the action's inputs into `hardgate check`. They arrive in the environment, so that none is ever read as code.
set -euo pipefail

args=(check "--format=$INPUT_FORMAT")

# A misspelt `true` must not quietly turn a check off.
add_switch() {
  case $2 in
    true) args+=("--$1") ;;
    false | '') ;;
    *)
      echo "::error::hardgate: the input $1 must be true or false"
      exit 2
      ;;
  esac
}

add_switch locked "$INPUT_LOCKED"
add_switch allow-empty "$INPUT_ALLOW_EMPTY"
if [ -n "$INPUT_CHANGED" ]; then args+=("--changed=$INPUT_CHANGED"); fi
if [ -n "$INPUT_SHARD" ]; then args+=("--shard=$INPUT_SHARD"); fi

args+=(--)
while read -r path; do
  if [ -n "$path" ]; then args+=("$path"); fi
done <<<"$INPUT_PATHS"

check() { bash "$GITHUB_ACTION_PATH/hardgate.sh" "${args[@]}"; }

if [ -z "$INPUT_OUTPUT" ]; then
  check
  exit
fi

# The report takes its name afterwards: while it is still empty, a rule's glob could find it.
draft=$(mktemp)
status=0
check >"$draft" || status=$?
mkdir -p -- "$(dirname -- "$INPUT_OUTPUT")"
cat "$draft" >"$INPUT_OUTPUT"
rm "$draft"
exit "$status"
