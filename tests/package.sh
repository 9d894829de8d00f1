#!/bin/sh
# Tries what `make package` and `make install` give, away from the checkout.
# usage: package.sh BUILD
set -eu
build=$1
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

wins() { (cd / && "$1" solve --level descent | "$1" run - --level descent); }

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
make -s uninstall DESTDIR="$stage/a root" PREFIX=/opt/games
[ -z "$(find "$stage/a root" -type f)" ]
echo "The package and the install are sound."
