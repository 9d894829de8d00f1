#!/bin/sh
# Follows docs/hosting.md to the letter, from the .deb to a player's screen. It needs root, and changes nothing:
# it runs in namespaces of its own, on a throw-away copy of the system, with no network but its own loopback.
# Given the prefix of another OpenSSH, built without PAM, it then tries the same host with that one.
# usage: hosting-guide.sh BUILD [OPENSSH]
set -eu

if [ "${2-}" != inside ]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cp "$1"/package/halflight_*.deb "$scratch"
    if [ -n "${2-}" ]; then ln -s "$(realpath -e "$2")" "$scratch/openssh"; fi
    block() { awk -v start="$1" '/^```/ { if (on) exit; next } index($0, start) == 1 { on = 1 } on' docs/hosting.md | grep .; }
    block 'apt-get install' >"$scratch/guide.sh"
    block 'halflight backup' >"$scratch/backup.sh"
    block 'test -e /var/backups' >"$scratch/restore.sh"
    # Most steps fail without a word, so the last few are shown then.
    unshare --mount --net --pid --fork --kill-child --mount-proc sh -x "$0" "$scratch" inside 2>"$scratch/steps" ||
        { tail -n 30 "$scratch/steps" && exit 1; }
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
PATH=$PATH:/usr/sbin:/sbin
export TERM=xterm-256color
fails() { if "$@"; then echo "This should have failed: $*" && exit 1; fi; }
soon() {
    for _ in $(seq 100); do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo "This never came true: $*" && exit 1
}
serves() { play play@127.0.0.1 id 2>&1 | grep -q 'usage: ssh -t'; }
soon serves # sshd is still reloading.
{ sleep 2 && printf w && sleep 1 && printf q; } | play -tt play@127.0.0.1 -- --level maze | grep -a 'MAZE' >/dev/null
grep -q 'THE MAZE' /var/lib/halflight/players/*/save.json

# With no key there is no prompt: one would be answered by `false`, and fail.
guest() {
    SSH_ASKPASS=false SSH_ASKPASS_REQUIRE=force ssh -F none -o IdentityAgent=none -o IdentityFile=none \
        -o StrictHostKeyChecking=no -o UserKnownHostsFile=known -q "$@"
}
{ sleep 2 && printf q; } | guest -tt play@127.0.0.1 | grep -a 'make a key with' >/dev/null
guest play@127.0.0.1 scores | grep -q 'No scores yet'
guest -W 127.0.0.1:22 -o LogLevel=INFO -v play@127.0.0.1 </dev/null 2>&1 | grep 'administratively prohibited' >/dev/null

# The fragment must not spill over onto other accounts, even one with an empty password.
sshd -T -C user=root,host=h,addr=127.0.0.1 | grep -qi '^forcecommand none'
useradd --shell /bin/sh --password '' other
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
chown -h play /run/theirs/link
fails halflight backup /run/copy --state /run/theirs/link 2>/dev/null
ln -s /run/theirs/link /run/roots-link
for folder in /run/theirs/link /run/theirs/link/new /run/roots-link; do fails halflight backup $folder 2>/dev/null; done
rmdir /run/private/empty
halflight backup /run/theirs/copy >/dev/null
test -z "$(find /run/theirs/copy ! -user play)"

# `mends WORDS` passes if the check asks for that.
mends() { ! halflight host --check >check.log && grep -q "^mend.*$1" check.log; }
halflight host --check >/dev/null
chown root /var/lib/halflight/halflight.db
mends chown
chown play /var/lib/halflight/halflight.db

# The empty password gets a local user past su, and no further.
su_play() { setpriv --reuid other --regid other --clear-groups su play "$@" </dev/null 2>&1 | grep -q 'only serves Halflight'; }
su_play
su_play --login
su_play --shell /bin/sh -c id
su_play -c '/usr/bin/halflight host'
fails setpriv --reuid other --regid other --clear-groups chsh --shell /bin/sh play </dev/null 2>/dev/null

is_listening() { ss -Hltn 'sport = 22' | grep -q .; }
is_stopped() { ! is_listening; }
restart_sshd() {
    kill "$(cat /run/sshd.pid)"
    soon is_stopped
    "$(command -v sshd)" -o ListenAddress=127.0.0.1 "$@" 2>/dev/null
    soon is_listening
}
# Whether a key, a guest, or any password, empty or not, gets past sshd's login.
printf '#!/bin/sh\nprintenv PASSWORD\n' >answer
chmod +x answer
logs_in() {
    for password in '' anything; do
        PASSWORD=$password SSH_ASKPASS=$PWD/answer SSH_ASKPASS_REQUIRE=force ssh -v -F none -i key \
            -o NumberOfPasswordPrompts=1 -o StrictHostKeyChecking=no -o UserKnownHostsFile=known play@127.0.0.1 true \
            </dev/null >"login-$password.log" 2>&1 &
        clients="${clients-} $!"
    done
    for client in $clients; do wait "$client" || true; done
    clients=
    if [ "$(grep -El 'Authenticated to|Authentications that can continue' login-*.log | wc -l)" != 2 ]; then cat login-*.log && exit 1; fi
    grep -q 'Authenticated to' login-*.log
}
fragment=/etc/ssh/sshd_config.d/halflight.conf

# Losing any one file, or the package, opens nothing.
mv $fragment fragment
restart_sshd -o KbdInteractiveAuthentication=yes
fails logs_in
restart_sshd -o PermitEmptyPasswords=yes # Even then, the shell takes no command.
play -o BatchMode=yes play@127.0.0.1 id 2>&1 | grep -q 'only serves Halflight'
mv fragment $fragment
restart_sshd
for file in /etc/pam.d/sshd /etc/shells /usr/bin/halflight; do
    mv $file lost
    guest play@127.0.0.1 id >lost.log 2>&1 || true
    grep -Eq 'usage: ssh -t|halflight: not found' lost.log
    su_play --shell /bin/sh -c id
    mv lost $file
done
dpkg --remove halflight >/dev/null
fails logs_in
dpkg --install halflight_*.deb >/dev/null

# The check finds each way of undoing that.
while read -r file words edit; do
    cp "$file" unedited
    sed -i "$edit" "$file"
    mends "$words"
    cp unedited "$file"
done <<'EOF'
/etc/passwd anyone.here s,/usr/bin/halflight-shell,/bin/sh,
/etc/shells /etc/shells 1i/usr/bin/halflight-shell
/etc/ssh/sshd_config every.account 1iPermitEmptyPasswords yes
/etc/pam.d/common-auth nullok s/nullok//
/etc/ssh/sshd_config.d/halflight.conf must.begin s/ForceCommand/& nice/
EOF

# A host set up by the guide of release 1.2.0 still works, and the check leads it to this set-up.
usermod --shell /bin/sh --password '*' play
sed -i /PermitEmptyPasswords/d $fragment
sed -i '1i auth sufficient pam_succeed_if.so quiet user = play' /etc/pam.d/sshd
restart_sshd
serves
guest play@127.0.0.1 scores | grep -q 'No scores yet'
mv $fragment fragment
restart_sshd
logs_in # That guide's fault.
mends 'remove the pam_succeed_if line'
mv fragment $fragment
mends 'remove the pam_succeed_if line'
mends 'PermitEmptyPasswords yes'
sed -i /pam_succeed_if/d /etc/pam.d/sshd
# shellcheck disable=SC2016 # The check puts a command between backquotes.
sed -n 's/.*`\(usermod .*\)`/\1/p' check.log | sh -e
echo 'PermitEmptyPasswords yes' >>$fragment
restart_sshd
halflight host --check >/dev/null
guest play@127.0.0.1 scores | grep -q 'No scores yet'

if [ -e openssh ]; then
    mkdir -p /var/empty
    printf '#!/bin/sh\nexec %s -f /etc/ssh/sshd_config -h /etc/ssh/ssh_host_ed25519_key -o PidFile=/run/sshd.pid "$@"\n' \
        "$(realpath openssh/bin/sshd)" >new-sshd
    install new-sshd /usr/sbin/sshd
    sshd -V 2>&1
    sed -i '/^UsePAM/d' /etc/ssh/sshd_config
    mends 'guests need .UsePAM'
    sed -i 's/ keyboard-interactive$//; s/halflight host$/& --levels \/run\/levels/' $fragment
    mends '/run/levels offers no level'
    sed -i 's/ --levels.*//' $fragment
    halflight host --check >/dev/null
    restart_sshd
    { sleep 2 && printf q; } | play -tt play@127.0.0.1 | grep -a 'CONTINUE' >/dev/null
    fails play -W 127.0.0.1:22 play@127.0.0.1 </dev/null
    rm $fragment
    restart_sshd
    fails logs_in
fi
echo "The hosting guide works."
