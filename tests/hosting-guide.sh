#!/bin/sh
# Follows docs/hosting.md to the letter, from the .deb to a player's screen. It needs root, and changes nothing:
# it runs in namespaces of its own, on a throw-away copy of the system, with no network but its own loopback.
# usage: hosting-guide.sh BUILD
set -eu

if [ "${2-}" != inside ]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cp "$1"/package/halflight_*.deb "$scratch"
    awk '/^```/ { if (on) exit; on = /^```sh/; next } on' docs/hosting.md >"$scratch/guide.sh"
    unshare --mount --net --pid --fork --kill-child --mount-proc sh "$0" "$scratch" inside
    exit
fi

cd "$1"
for folder in etc usr var; do
    mkdir "$folder" "$folder.work"
    mount -t overlay overlay -o "lowerdir=/$folder,upperdir=$PWD/$folder,workdir=$PWD/$folder.work" "/$folder"
done
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /var/lib/apt/lists # Or apt could want a newer OpenSSH, which it cannot fetch here.
ip link set lo up
PATH=$PATH:/usr/sbin:/sbin sh -ex guide.sh >guide.log 2>&1 || { cat guide.log && exit 1; }

ssh-keygen -q -t ed25519 -N '' -f key
play() { ssh -F none -i key -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=known -q "$@"; }
for _ in 1 2 3 4 5 6 7 8 9 10; do
    if play play@127.0.0.1 id 2>&1 | grep -q 'usage: ssh -t'; then break; fi
    sleep 1 # sshd is still reloading.
done
{ sleep 2 && printf q; } | TERM=xterm-256color play -tt play@127.0.0.1 -- --level maze | grep -aq 'MAZE'
grep -q 'THE MAZE' /var/lib/halflight/players/*/save.json
# The fragment must not spill over onto other accounts.
/usr/sbin/sshd -T -C user=root,host=h,addr=127.0.0.1 | grep -q '^forcecommand none'
echo "The hosting guide works."
