#!/bin/sh -p
# The login shell of a host's account. That account has an empty password, so this leads only to the game.
# With -p, a shell takes no options or functions from its caller's environment.
set -f
IFS=' '
game=${0%/*}/halflight

# sshd's process for a session runs as the account, so it can be signalled. su and login cannot, and whoever came
# through those could choose the game's flags and claim any player's key.
if [ $# = 2 ] && [ "$1" = -c ] && kill -0 "$PPID" 2>/dev/null; then
    # shellcheck disable=SC2086 # The command is split at spaces, and nothing in it is expanded.
    case $2 in "$game host" | "$game host "*) exec $2 ;; esac
fi
echo 'This account only serves Halflight, through sshd.' >&2
exit 1
