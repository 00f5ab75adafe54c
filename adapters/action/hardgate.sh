#!/usr/bin/env bash
# Runs hardgate from a bare checkout, as the GitHub Action and pre-commit have it, building it on first use.
set -euo pipefail

top=$(dirname -- "$0")/../..

if [ ! -f "$top/dist/hardgate.cjs" ]; then
  # Standard output is the report's, and a failed build is "could not tell".
  (cd "$top" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build) >&2 || exit 2
fi

exec node "$top/dist/hardgate.cjs" "$@"
