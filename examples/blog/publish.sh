#!/bin/sh
# Copies the posts to public/, but only on a pass. --log keeps the report, so no `tee` can hide the verdict.
cd "$(dirname "$0")" || exit 2
exec hardgate run --log gate.log -c 'mkdir -p public && cp -R posts/. public/'
