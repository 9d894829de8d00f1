#!/bin/sh
# Runs the libFuzzer targets side by side, under the sanitizers. What they find is kept in build-fuzz.
# usage: fuzz.sh SECONDS [level] [import] [sheet] [script] [keys]
set -eu
seconds=$1
shift
[ $# -gt 0 ] || set -- level import sheet script keys
[ -f build-fuzz/build.ninja ] ||
    CXX=clang++ meson setup build-fuzz --unity on --unity-size 100 -Doptimization=1 -Db_ndebug=false -Dfuzzers=true \
        -Db_sanitize=address,undefined -Db_lundef=false -Dsound=disabled
runs=''
for target; do
    ninja -C build-fuzz "tests/fuzz-$target"
done
for target; do
    corpus=build-fuzz/corpus-$target
    mkdir -p "$corpus"
    case $target in
    level) cp levels/*.toml levels/campaigns/*.toml tests/scripts/*.toml tests/fixtures/*.toml tests/maps/saved/*.* tests/cases/*.tmx "$corpus" ;;
    import) cp tests/maps/*.* tests/maps/saved/*.* tests/cases/*.tmx "$corpus" ;;
    sheet) cp tests/scripts/pictures/*.png "$corpus" ;;
    script) cp tests/scripts/*.script tests/fixtures/*.script "$corpus" ;;
    keys) printf '\033[119;1:3u\033[200~x\033[201~\033OA\033[87;17;119;1;0;1_\033[?15u\033[0n\033[1;2R' >"$corpus/seed" ;;
    esac
    UBSAN_OPTIONS=halt_on_error=1 "build-fuzz/tests/fuzz-$target" -max_total_time="$seconds" -timeout=20 \
        -artifact_prefix="build-fuzz/$target-" "$corpus" 2>"build-fuzz/$target.log" &
    runs="$runs $!"
done
status=0
for run in $runs; do wait "$run" || status=1; done
for target; do echo "$target: $(tail -n 1 "build-fuzz/$target.log")"; done
exit $status
