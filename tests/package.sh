#!/bin/sh
# Tries what `make package` and `make install` give, away from the checkout.
# usage: package.sh BUILD
set -eu
build=$1
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

wins() {
    (cd / && "$1" solve --level descent | "$1" run - --level descent)
    echo 'tap z' | "$1" run - --wav "$stage/sound.wav"
    [ "$(head -c 4 "$stage/sound.wav")" = RIFF ]
    rm "$stage/sound.wav"
}

dpkg-deb --raw-extract "$build"/package/halflight_*.deb "$stage/deb"
wins "$stage/deb/usr/bin/halflight"
# Installing runs no script and touches nothing outside /usr, so it cannot change sshd or open an account.
[ "$(ls "$stage/deb/DEBIAN")" = control ]
[ "$(cd "$stage/deb" && echo *)" = "DEBIAN usr" ]
grep -q '^Depends:.*libncursesw' "$stage/deb/DEBIAN/control"
if grep -q '^Depends:.*sdl' "$stage/deb/DEBIAN/control"; then exit 1; fi
tar -tzf "$build"/package/halflight-*.tar.gz | grep -q '/levels/maze.toml$'

make -s install BUILD="$build" DESTDIR="$stage/a root" PREFIX=/opt/games
wins "$stage/a root/opt/games/bin/halflight"
[ -x "$stage/a root/opt/games/bin/halflight-shell" ]
for file in man/man6/halflight.6 bash-completion/completions/halflight doc/halflight/levels.md halflight/sshd_config.example \
    halflight/level.schema.json; do
    [ -s "$stage/a root/opt/games/share/$file" ]
done
# Uninstalling goes by PREFIX and DESTDIR, and spares a copy that was installed later.
make -s install BUILD="$build" PREFIX="$stage/other"
make -s uninstall BUILD="$build" DESTDIR="$stage/a root" PREFIX=/opt/games
[ -z "$(find "$stage/a root" -type f -o -name halflight)" ]
[ -x "$stage/other/bin/halflight" ]
echo "The package and the install are sound."
