#!/bin/sh
# Lints the Python in docs/scripts.md, and checks its types.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
awk '/^```/ { inside = /python$/; next } inside' docs/scripts.md >"$folder/bot.py"
test -s "$folder/bot.py"
flake8 --max-line-length 120 "$folder/bot.py"
mypy --strict --cache-dir "$folder/cache" "$folder/bot.py"
