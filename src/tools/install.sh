#!/bin/sh
# Runs `meson install` with make's idea of PREFIX and DESTDIR: chosen after the build, and perhaps relative.
# usage: install.sh BUILD PREFIX DESTDIR
set -eu
absolute() { case $1 in /* | '') printf %s "$1" ;; *) printf %s "$PWD/$1" ;; esac; }
build=$1 prefix=${2:-/} destdir=$(absolute "$3")
[ -n "$destdir" ] || prefix=$(absolute "$prefix")

meson introspect --installed "$build" | grep -Fq "\"${prefix%/}/bin/halflight\"" ||
    meson configure "$build" --prefix "$prefix" >/dev/null
ninja -C "$build" programs >&2
rm -f "$build/meson-logs/install-log.txt" # It is root's after `sudo make install`.
umask 022
DESTDIR=$destdir meson install -C "$build" --no-rebuild --quiet
