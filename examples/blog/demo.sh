#!/bin/sh
# Shows the gate at work, on a scratch copy of this folder. `npm start` runs it.
example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" && ln -s "$example/../../dist/hardgate.cjs" "$scratch/bin/hardgate" || exit 2
cp -R "$example" "$scratch/blog" && cd "$scratch/blog" || exit 2
export PATH="$scratch/bin:$PATH" HARDGATE_HOME="$scratch/state"

# show CODE LINE: runs the line, and ends the demo if its exit code is another.
show() {
  printf '\n$ %s\n' "$2"
  sh -c "$2" 2>&1
  code=$?
  [ "$code" = "$1" ] || { echo "expected exit $1, got $code" >&2; exit 1; }
}

echo '# 1. check: pass, block, and two kinds of "could not tell"'
show 0 'hardgate check --rule G07b samples/ok.json'
show 1 'hardgate check --rule G07b samples/bad.json'
show 2 'hardgate check --rule G07b samples/broken.json'
show 2 'hardgate check --rule G07b samples/missing.json'

printf '\n# 2. the hook: what an agent is told when it writes the bad manifest\n'
show 2 'hardgate try --write posts/launch/manifest.json < samples/bad.json'

printf '\n# 3. publishing: held while the manifest is bad, and done once it is good\n'
show 1 'cp samples/bad.json posts/launch/manifest.json && ./publish.sh'
show 0 'test ! -e public && cp samples/ok.json posts/launch/manifest.json && ./publish.sh && ls public/launch'
