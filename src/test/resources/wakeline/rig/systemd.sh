#!/bin/sh
# Boots systemd as PID 1 of new namespaces, with a cgroup, /run, /dev, users and units of its own.
# It can write to the folder $1 and to nothing else of this machine, and has only loopback.
# It ends when stdin does. Needs root.
set -eu
root=$1

if [ $$ != 1 ]; then
  tree=$(findmnt -n -t cgroup2 -o TARGET | head -n 1)
  group=${tree:?there is no cgroup2 mount}$(sed -n 's/^0:://p' /proc/self/cgroup)/wakeline-test-$$
  mkdir "$group"
  sh -c 'echo $$ >"$0/cgroup.procs" && exec "$@"' "$group" \
    unshare --pid --fork --kill-child --mount --mount-proc --propagation private \
    --net --uts --ipc --cgroup sh "$0" "$root" </dev/null &
  trap '' INT TERM
  read -r _ || :
  kill -KILL $! || :
  while grep -q 'populated 1' "$group/cgroup.events"; do sleep 0.1; done
  exec find "$group" -depth -type d -delete
fi

# With "bind", a remount changes our view of a file system and not the file system.
findmnt -rn -o TARGET | grep -v '^/proc$' | sort -u | while read -r target; do
  mount -n -o remount,bind,ro "$(printf '%b' "$target")"
done
mount -n --bind "$root" "$root"
mount -n -o remount,bind,rw "$root"
mount -n --bind -o ro /proc/sys /proc/sys
mount -n -t cgroup2 cgroup2 /sys/fs/cgroup
for folder in /run /var /etc/systemd; do mount -n -t tmpfs -o mode=755 tmpfs $folder; done

mkdir /run/dev
mount -n -t tmpfs -o mode=755 tmpfs /run/dev
for node in null zero full random urandom; do cp -a /dev/$node /run/dev; done
mkdir /run/dev/shm /run/dev/pts
mount -n --move /run/dev /dev
ln -s /proc/self/fd /dev/fd

mkdir -p /run/user/0 /run/own /var/tmp "$root/home/.config/systemd/user" /etc/systemd/system
printf 'root:x:0:0::%s:/bin/sh\nnobody:x:65534:65534::/:/bin/sh\n' "$root/home" >/run/own/passwd
tr -d - </proc/sys/kernel/random/uuid >/run/own/machine-id
mount -n --bind /run/own/passwd /etc/passwd
mount -n --bind /run/own/machine-id /etc/machine-id

# The journal must leave the kernel's log and its auditing alone.
printf '[Journal]\nStorage=volatile\nReadKMsg=no\nAudit=\n' >/etc/systemd/journald.conf

unit() {
  name=$1
  shift
  printf '%s\n' '[Unit]' DefaultDependencies=no "$@" >"$name"
}
cd "$root/home/.config/systemd/user"
for target in default basic timers shutdown; do unit $target.target; done
cd /etc/systemd/system
for target in sysinit basic timers shutdown multi-user; do unit $target.target; done
unit default.target 'Wants=systemd-journald.service user@0.service'
unit systemd-journald.socket '[Socket]' PassCredentials=yes \
  ListenStream=/run/systemd/journal/stdout ListenDatagram=/run/systemd/journal/socket
unit systemd-journald.service Requires=systemd-journald.socket After=systemd-journald.socket \
  '[Service]' Type=notify StandardOutput=null ExecStart=/lib/systemd/systemd-journald
unit user@0.service After=systemd-journald.service '[Service]' Type=notify User=root Delegate=yes \
  "Environment=HOME=$root/home SYSTEMD_UNIT_PATH=$root/home/.config/systemd/user" \
  Environment=XDG_RUNTIME_DIR=/run/user/0 \
  'Environment=SYSTEMD_GENERATOR_PATH=/run/own/none SYSTEMD_ENVIRONMENT_GENERATOR_PATH=/run/own/none' \
  'ExecStart=/lib/systemd/systemd --user'

cd /
exec setpriv --bounding-set -sys_time,-sys_module,-sys_boot,-sys_rawio,-audit_control,-syslog \
  env -i container=wakeline-test SYSTEMD_UNIT_PATH=/etc/systemd/system \
  SYSTEMD_GENERATOR_PATH=/run/own/none SYSTEMD_ENVIRONMENT_GENERATOR_PATH=/run/own/none \
  /lib/systemd/systemd --log-target=journal
