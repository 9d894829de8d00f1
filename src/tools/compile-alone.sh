#!/bin/sh
# Compiles each source file by itself. The builds take them in batches, where a missing include does not show.
set -eu
# Most of the time goes on these headers, so they are precompiled, the largest first. A file gets one only if it
# includes that anyway, so none hides a missing include.
headers="game/game world/world world/level/level base/frame base/geometry"

# shellcheck disable=SC2086 # The flags are several words.
compile() { clang++ -std=c++20 -Iinclude -DHALFLIGHT_VERSION='""' $flags "$@"; }

# It calls itself for each file.
if [ $# = 1 ]; then
    included=$(compile -MM "$1")
    for header in $headers; do
        case $included in
        *"halflight/$header.hpp"*) set -- "$1" -include-pch "$precompiled/${header##*/}" && break ;;
        esac
    done
    compile -fsyntax-only "$@"
    exit
fi

flags=$(pkg-config --cflags fmt libutf8proc tomlplusplus nlohmann_json libpng pugixml ncursesw CLI11 sdl2)
precompiled=$(mktemp -d)
trap 'rm -rf "$precompiled"' EXIT
export flags precompiled
for header in $headers; do
    compile -fpch-instantiate-templates -x c++-header "include/halflight/$header.hpp" -o "$precompiled/${header##*/}"
done
find src -name '*.cpp' -print0 | xargs -0 -P "$(getconf _NPROCESSORS_ONLN)" -n 1 sh "$0"
