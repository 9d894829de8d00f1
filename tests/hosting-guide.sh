#!/bin/sh
# Follows docs/hosting.md to the letter, from the .deb to a player's screen. It needs root, and changes nothing:
# it runs in namespaces of its own, on a throw-away copy of the system, with no network but its own loopback.
# usage: hosting-guide.sh BUILD
set -eu

if [ "${2-}" != inside ]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cp "$1"/package/halflight_*.deb "$scratch"
    block() { awk -v start="$1" '/^```/ { if (on) exit; next } index($0, start) == 1 { on = 1 } on' docs/hosting.md | grep .; }
    block 'apt-get install' >"$scratch/guide.sh"
    block 'halflight backup' >"$scratch/backup.sh"
    block 'test -e /var/backups' >"$scratch/restore.sh"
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
# A /dev of its own, so that the test can be the syslog daemon.
mkdir dev
mount -t tmpfs -o mode=755 tmpfs dev
for device in null zero tty random urandom; do
    touch "dev/$device"
    mount --bind "/dev/$device" "dev/$device"
done
mkdir dev/pts
mount -t devpts -o newinstance,ptmxmode=666,gid=5 devpts dev/pts
ln -s pts/ptmx dev/ptmx
ln -s /proc/self/fd dev/fd
mount --rbind dev /dev
perl -MIO::Socket::UNIX -e '$| = 1; umask 0; $log = IO::Socket::UNIX->new(Type => SOCK_DGRAM, Local => "/dev/log");
    print "$line\n" while defined $log->recv($line, 4096)' >syslog &
ip link set lo up
PATH=$PATH:/usr/sbin:/sbin sh -ex guide.sh >guide.log 2>&1 || { cat guide.log && exit 1; }

ssh-keygen -q -t ed25519 -N '' -f key
play() { ssh -F none -i key -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=known -q "$@"; }
for _ in 1 2 3 4 5 6 7 8 9 10; do
    if play play@127.0.0.1 id 2>&1 | grep -q 'usage: ssh -t'; then break; fi
    sleep 1 # sshd is still reloading.
done
{ sleep 2 && printf w && sleep 1 && printf q; } | TERM=xterm-256color play -tt play@127.0.0.1 -- --level maze | grep -a 'MAZE' >/dev/null
grep -q 'THE MAZE' /var/lib/halflight/players/*/save.json
PATH=$PATH:/usr/sbin:/sbin
export TERM=xterm-256color
fails() { if "$@"; then echo "This should have failed: $*" && exit 1; fi; }

# With no key there is no prompt: one would be answered by `false`, and fail.
guest() {
    SSH_ASKPASS=false SSH_ASKPASS_REQUIRE=force ssh -F none -o IdentityAgent=none -o IdentityFile=none \
        -o StrictHostKeyChecking=no -o UserKnownHostsFile=known -q "$@"
}
{ sleep 2 && printf q; } | guest -tt play@127.0.0.1 | grep -a 'make a key with' >/dev/null
guest play@127.0.0.1 scores | grep -q 'No scores yet'
guest -W 127.0.0.1:22 -o LogLevel=INFO -v play@127.0.0.1 </dev/null 2>&1 | grep 'administratively prohibited' >/dev/null

# Neither the fragment nor the line for PAM may spill over onto other accounts.
sshd -T -C user=root,host=h,addr=127.0.0.1 | grep -q '^forcecommand none'
useradd --shell /bin/sh --password '*' other
fails guest other@127.0.0.1 true
fails play other@127.0.0.1 true

fingerprint=$(ssh-keygen -lf key.pub | cut -d ' ' -f 2)
halflight players | grep -qF "$fingerprint"
halflight players rename "$fingerprint" ace >/dev/null
halflight players ban ace >/dev/null
play play@127.0.0.1 scores | grep -q banned
halflight players unban ace >/dev/null
test -z "$(find /var/lib/halflight ! -user play)"
grep -F "$fingerprint from 127.0.0.1" syslog | grep -q 'halflight.*connected'
grep -q 'halflight.*refused: .*banned' syslog

fails sh -e restore.sh
halflight players ban ace >/dev/null
sh -e backup.sh >/dev/null
halflight players unban ace >/dev/null
sh -e backup.sh >/dev/null
test -z "$(find /var/backups/halflight ! -user root)"
halflight players ban ace >/dev/null
halflight players erase ace >/dev/null
sh -e restore.sh
halflight players | grep -q '^ace .*saved'
play play@127.0.0.1 scores | grep -q 'No scores yet'

# Root's backup neither reads nor writes where the account's links lead.
install -d -m 700 /run/private /run/private/empty
install -d -o play /run/theirs
echo 'for root alone' >/run/private/secret
ln -s /run/private /run/private/secret /var/lib/halflight
sh -e backup.sh >/dev/null 2>backup.log
grep -q 'left out .*secret' backup.log
install -m 600 /run/private/secret /var/lib/halflight/hard
fails sh -e backup.sh 2>/dev/null
rm /var/lib/halflight/private /var/lib/halflight/secret /var/lib/halflight/hard
mv /var/lib/halflight/halflight.db /var/lib/database
ln -s /var/lib/database /var/lib/halflight/halflight.db
fails sh -e backup.sh 2>/dev/null
mv /var/lib/database /var/lib/halflight/halflight.db
fails grep -Rq 'for root alone' /var/backups/halflight
ln -s /run/private/empty /run/theirs/link
ln -s /run/theirs/link /run/roots-link
for folder in /run/theirs/link /run/theirs/link/new /run/roots-link; do fails halflight backup $folder 2>/dev/null; done
rmdir /run/private/empty
halflight backup /run/theirs/copy >/dev/null
test -z "$(find /run/theirs/copy ! -user play)"

halflight host --check >/dev/null
chown root /var/lib/halflight/halflight.db
sed -i /pam_succeed_if/d /etc/pam.d/sshd
fails halflight host --check >check.log
grep -q '^mend.*chown' check.log
grep -q '^mend.*pam_succeed_if' check.log
fails guest play@127.0.0.1 scores
echo "The hosting guide works."
