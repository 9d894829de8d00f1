#!/bin/sh
# Builds a .deb and a source tarball into BUILD/package. The package has no maintainer scripts and nothing in /etc.
# usage: package.sh BUILD
set -eu
build=$1
[ -f "$build/build.ninja" ] || meson setup "$build"
grep -q halflight-speaker "$build/build.ninja" || meson setup --reconfigure "$build" -Dsound=enabled
ninja -C "$build" programs

version=$("$build/halflight" --version | cut -d ' ' -f 2)
out=$build/package
root=$out/debian/halflight
rm -rf "$out"
umask 022
sh src/tools/install.sh "$build" /usr "$root"
strip "$root/usr/bin/halflight" "$root/usr/bin/halflight-speaker"
gzip -9n "$root/usr/share/man/man6/halflight.6"
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions" # Where Debian's zsh looks.

# dpkg-shlibdeps finds the dependencies from the programs themselves. It wants to be in a source package.
printf 'Source: halflight\n' >"$out/debian/control"
mkdir "$root/DEBIAN"
libraries_of() { (cd "$out" && dpkg-shlibdeps -O "debian/halflight/usr/bin/$1") | sed 's/^shlibs:Depends=//'; }
needed=$(libraries_of halflight)
for_sound=$(libraries_of halflight-speaker | tr ',' '\n' | grep sdl)
cat >"$root/DEBIAN/control" <<EOF
Package: halflight
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The Halflight maintainers
Section: games
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: $needed
Suggests:$for_sound, openssh-server
Description: first-person game for the terminal
 A raycaster that plays well over SSH, with tools for writing and testing
 levels, and a restricted entry point for hosting it with OpenSSH.
EOF
dpkg-deb --root-owner-group --build "$root" "$out"
rm -rf "$out/debian"

if [ -e .git ]; then
    meson dist -C "$build" --formats gztar --no-tests --allow-dirty
    mv "$build/meson-dist/halflight-$version.tar.gz" "$out"
else # `meson dist` needs a repository, and an unpacked tarball has none.
    tar -czf "$out/halflight-$version.tar.gz" --exclude='./build*' --transform="s|^\.|halflight-$version|" .
fi
ls "$out"/*
