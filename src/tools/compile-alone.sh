#!/bin/sh
# Compiles each source file by itself. The builds take them in batches, where a missing include does not show.
set -eu
flags=$(pkg-config --cflags fmt libutf8proc tomlplusplus nlohmann_json libpng pugixml ncursesw CLI11 sdl2)
# shellcheck disable=SC2086 # The flags are several words.
find src -name '*.cpp' -print0 |
    xargs -0 -P "$(getconf _NPROCESSORS_ONLN)" -n 1 clang++ -std=c++20 -fsyntax-only -Iinclude -DHALFLIGHT_VERSION='""' $flags
