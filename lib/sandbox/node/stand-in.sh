#!/usr/bin/env bash
# Instructions start scripts with runners that first download what they need, which they cannot do in the sandbox.
# This file is installed under each of their names. It starts the script with the Node or Python that is here.
runner=${0##*/}
[[ $runner == uv && $1 == pip ]] && exec python3 -m "$@"
[[ $runner == bun && $1 == x ]] && runner=npx && shift
[[ $runner =~ ^(bun|uv)$ && $1 == run ]] && shift

case $runner in
npx | bunx)
  while [[ $1 == -* ]]; do shift; done
  package=$1
  shift
  [[ $package == ?*@* ]] && package=${package%@*}
  command -v "${package##*/}" >/dev/null && exec "${package##*/}" "$@"
  manifest=$NODE_PATH/$package/package.json
  if [[ -f $manifest ]]; then
    exec node "${manifest%/*}/$(node -p 'const { bin } = require(process.argv[1]); typeof bin === "string" ? bin : Object.values(bin)[0]' "$manifest")" "$@"
  fi
  echo "$runner: Cannot find package '$package'" >&2
  exit 127
  ;;
uv)
  while [[ $1 == -* ]]; do
    [[ $1 =~ ^(--with|--python|-p|--project)$ ]] && shift
    shift
  done
  [[ $1 == *.py ]] && exec python3 "$@"
  exec "$@"
  ;;
*)
  exec node "$@"
  ;;
esac
