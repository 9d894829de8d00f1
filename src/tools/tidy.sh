#!/bin/sh
# clang-tidy on every source, tests included. Each library is read as one unit, since most of its time goes on headers.
set -eu
[ -f build-tidy/build.ninja ] ||
    CXX=clang++ meson setup build-tidy --unity on --unity-size 100 -Dtests=enabled -Dsound=enabled -Dfuzzers=true -Db_lundef=false -Db_ndebug=false
ninja -C build-tidy build.ninja >/dev/null
sed -n 's|^ *"file": "\(.*\)",\{0,1\}$|build-tidy/\1|p' build-tidy/compile_commands.json | sort -u |
    xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 clang-tidy --quiet -p build-tidy 2>build-tidy/stderr.log
