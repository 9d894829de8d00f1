#!/bin/sh
# Builds with the newest g++ and libraries from conda-forge, in build-newest, and runs the quick suites.
# It is a check that things compile and agree, so it takes the quickest build there is.
# usage: newest.sh [NINJA_FLAG...]
set -eu
tools=$PWD/build-newest/tools
rm -rf build-newest
# conda-forge's toml++ can be found only through CMake.
micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
    gxx meson ninja cmake pkg-config fmt cli11 tomlplusplus nlohmann_json libutf8proc libpng zlib giflib pugixml \
    ncurses libsqlite sqlitecpp libsodium catch2 libvterm
export PATH="$tools/bin:$PATH" CXX="$tools/bin/g++" PKG_CONFIG_LIBDIR="$tools/lib/pkgconfig:$tools/share/pkgconfig"
meson setup build-newest/build --unity on --unity-size 100 -Doptimization=0 -Db_ndebug=false -Dtests=enabled -Dsound=disabled
ninja -C build-newest/build "$@" programs tests/halflight-tests
meson test -C build-newest/build --no-rebuild --print-errorlogs base world game render sound formats term docs
