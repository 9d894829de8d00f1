#!/bin/sh
# One list of files serves both ways, and uninstalling needs no build.
# usage: install.sh install|uninstall BUILD ROOT
set -eu
action=$1 build=$2 root=$3

# put MODE PLACE COMMAND...: what the command prints is the file.
put() {
    mode=$1 place=$root/$2
    shift 2
    rm -f "$place"
    [ "$action" = install ] || return 0
    (umask 022 && mkdir -p "$(dirname "$place")")
    "$@" >"$place"
    chmod "$mode" "$place"
}

put 755 bin/halflight cat "$build/halflight"
if [ "$action" = uninstall ] || [ -f "$build/halflight-speaker" ]; then
    put 755 bin/halflight-speaker cat "$build/halflight-speaker"
fi
put 644 share/man/man6/halflight.6 cat docs/halflight.6
put 644 share/bash-completion/completions/halflight "$build/halflight" completions bash
put 644 share/zsh/site-functions/_halflight "$build/halflight" completions zsh
put 644 share/fish/vendor_completions.d/halflight.fish "$build/halflight" completions fish
put 644 share/halflight/sshd_config.example cat docs/sshd_config.example
for page in docs/*.md; do
    put 644 "share/doc/halflight/${page#docs/}" cat "$page"
done
if [ "$action" = uninstall ]; then rmdir "$root/share/doc/halflight" "$root/share/halflight" 2>/dev/null || true; fi
