#!/bin/sh
# Installs whatever is missing of the named groups. It shows the command, and asks first if a person is there.
# usage: setup.sh GROUP...
set -eu

# group, how to look for it, then its package for apt, dnf, pacman and brew ("-" for none).
needs='
build    run:c++                 g++                  gcc-c++            gcc             -
build    run:meson               meson                meson              meson           meson
build    run:ninja               ninja-build          ninja-build        ninja           ninja
build    run:pkg-config          pkgconf              pkgconf            pkgconf         pkgconf
build    lib:ncursesw            libncurses-dev       ncurses-devel      ncurses         ncurses
build    lib:CLI11               libcli11-dev         cli11-devel        cli11           cli11
build    lib:tomlplusplus        libtomlplusplus-dev  tomlplusplus-devel tomlplusplus    tomlplusplus
build    lib:nlohmann_json       nlohmann-json3-dev   json-devel         nlohmann-json   nlohmann-json
build    lib:fmt                 libfmt-dev           fmt-devel          fmt             fmt
build    lib:libutf8proc         libutf8proc-dev      utf8proc-devel     libutf8proc     utf8proc
build    lib:libpng              libpng-dev           libpng-devel       libpng          libpng
build    header:gif_lib.h        libgif-dev           giflib-devel       giflib          giflib
build    lib:pugixml             libpugixml-dev       pugixml-devel      pugixml         pugixml
build    lib:zlib                zlib1g-dev           zlib-devel         zlib            zlib
build    lib:libzstd             libzstd-dev          libzstd-devel      zstd            zstd
build    header:SQLiteCpp/SQLiteCpp.h libsqlitecpp-dev sqlitecpp-devel  sqlitecpp       sqlitecpp
build    lib:sqlite3             libsqlite3-dev       sqlite-devel       sqlite          sqlite
build    lib:libsodium           libsodium-dev        libsodium-devel    libsodium       libsodium
sound    lib:sdl2                libsdl2-dev          SDL2-devel         sdl2            sdl2
test     lib:catch2              catch2               catch-devel        catch2          catch2
test     lib:vterm               libvterm-dev         libvterm-devel     libvterm        libvterm
ssh      run:sshd                openssh-server       openssh-server     openssh         -
ssh      run:ssh                 openssh-client       openssh-clients    openssh         -
peers    run:tmux                tmux                 tmux               tmux            tmux
peers    run:screen              screen               screen             screen          screen
peers    run:mosh-server         mosh                 mosh               mosh            mosh
peers    run:zsh                 zsh                  zsh                zsh             zsh
peers    run:fish                fish                 fish               fish            fish
peers    run:jsonschema          python3-jsonschema   python3-jsonschema python-jsonschema -
peers    run:ip                  iproute2             iproute            iproute2        -
peers    run:python3             python3              python3            python          python
node     run:node                nodejs               nodejs             nodejs          node
lint     run:clang++             clang                clang              clang           llvm
lint     clang:libclang_rt       libclang-rt-dev      compiler-rt        compiler-rt     -
lint     run:clang-format        clang-format         clang-tools-extra  clang           clang-format
lint     run:clang-tidy          clang-tidy           clang-tools-extra  clang           llvm
lint     run:shellcheck          shellcheck           ShellCheck         shellcheck      shellcheck
lint     run:flake8              flake8               python3-flake8     python-flake8   flake8
lint     run:mypy                mypy                 python3-mypy       mypy            mypy
package  run:dpkg-shlibdeps      dpkg-dev             dpkg-dev           dpkg            dpkg
package  run:git                 git                  git                git             git
'

has() { PATH=$PATH:/usr/sbin command -v "$1" >/dev/null 2>&1; }

is_present() {
    name=${1#*:}
    case $1 in
    run:*) has "$name" ;;
    lib:*) pkg-config --exists "$name" 2>/dev/null ;;
    header:*) echo "#include <$name>" | c++ -E -x c++ - >/dev/null 2>&1 ;;
    clang:*) has clang++ && ls "$(clang++ --print-resource-dir)"/lib/*/"$name".asan* >/dev/null 2>&1 ;;
    esac
}

groups=" $* "
# Sound is for a desktop. A server, or a login over SSH, is spared SDL and all that it brings.
if [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] && [ -z "${SSH_CONNECTION-}" ] && [ -t 0 ] && [ ! -d build ]; then
    groups="$groups sound "
fi

manager=none
for candidate in brew pacman dnf apt-get; do
    if has $candidate; then manager=$candidate; fi
done

missing=$(echo "$needs" | while read -r group check apt dnf pacman brew; do
    case $groups in *" ${group:-blank} "*) ;; *) continue ;; esac
    is_present "$check" && continue
    case $manager in
    dnf) echo "$dnf" ;;
    pacman) echo "$pacman" ;;
    brew) echo "$brew" ;;
    *) echo "$apt" ;;
    esac
done | sed '/^-$/d' | sort -u | tr '\n' ' ')
[ -n "$missing" ] || exit 0

as_root=''
[ "$(id -u)" = 0 ] || as_root='sudo '
case $manager in
apt-get) command="${as_root}apt-get update && ${as_root}env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing" ;;
dnf) command="${as_root}dnf install -y $missing" ;;
pacman) command="${as_root}pacman -S --needed --noconfirm $missing" ;;
brew) command="brew install $missing" ;;
*)
    echo "Halflight needs these (by their Debian names), and knows no package manager here: $missing" >&2
    exit 1
    ;;
esac

printf 'Halflight needs some packages. This installs them:\n  %s\n' "$command" >&2
if [ -t 0 ] && [ -z "${CI-}" ]; then
    printf 'Run it now? [Y/n] ' >&2
    read -r answer
    case $answer in '' | [Yy]*) ;; *) exit 1 ;; esac
fi
sh -c "$command" >&2
