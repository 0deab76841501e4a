# Reads a Hermes home for ShellEvidenceReader, in POSIX sh. It changes nothing and signals nothing.
#
#   MARK HOME visit BYTES FILE...
#   MARK HOME tail BYTES FILE SEARCH LINES
#
# Each part of the output starts with a line "MARK NAME". MARK is random, so no file can hold it.
export LC_ALL=C
mark=$1 home=$2 task=$3 bytes=$4
shift 4

part() { printf '\n%s %s\n' "$mark" "$*"; }

# Whether the path's absence is only a folder above it that we may not enter.
hidden() {
  above=${1%/*}
  while [ -n "$above" ] && [ ! -e "$above" ]; do above=${above%/*}; done
  [ -d "$above" ] && [ ! -x "$above" ]
}

# Names the file's condition, and succeeds if it can be read.
open() {
  if [ -f "$1" ] && [ -r "$1" ]; then part text "$1"; return 0; fi
  if [ -f "$1" ] || hidden "$home/$1"; then part denied "$1"
  elif [ -e "$1" ]; then part odd "$1"
  else part missing "$1"
  fi
  return 1
}

pids_in() { tr ',{' '\n\n' | sed -n 's/^[[:space:]]*"pid" *: *\([0-9][0-9]*\).*/\1/p'; }

processes() {
  if [ -r /proc/self/stat ]; then
    part booted; sed -n 's/^btime //p' /proc/stat
    part namespace; readlink /proc/self/ns/pid
    part first; cat /proc/1/stat
    for pid; do
      part stat "$pid"; cat "/proc/$pid/stat"
      # A gateway in a container records the pid that it has there.
      for status in $(grep -l "^NSpid:.*[0-9][[:space:]]$pid\$" /proc/[0-9]*/status); do
        part stat "$pid"; cat "${status%us}"
      done
    done
  else
    command -v ps >/dev/null || part blind
    for pid; do part ps "$pid"; ps -o state= -o etime= -p "$pid"; done
  fi
}

# The shell cannot open a socket. Without Python the heartbeat decides alone.
tick() {
  node=state/gateway.loop-tick.$1.sock
  [ -S "$node" ] && [ -w "$node" ] || return 0
  part tick
  python3 -I -S -c '
import socket, sys
def answers():
    try:
        with socket.socket(socket.AF_UNIX) as line:
            line.settimeout(1)
            line.connect(sys.argv[1])
            return line.recv(1) == b"1"
    except OSError:
        return False
print("answered" if any(answers() for _ in range(3)) else "silent")' "$node" </dev/null
}

visit() {
  for file; do
    if open "$file"; then tail -c "$bytes" "$file" || part denied "$file"; fi
  done
  beating=$([ -f state/gateway.heartbeat ] && pids_in <state/gateway.heartbeat | head -n 1)
  # shellcheck disable=SC2046 # Digits only.
  processes $({
    for file in gateway.pid gateway_state.json state/gateway.heartbeat state/gateway.lifecycle.json; do
      [ -f "$file" ] && pids_in <"$file" && echo
    done
    # An old Hermes writes the bare number.
    [ -f gateway.pid ] && grep -x '[0-9][0-9]*' gateway.pid
    [ -f logs/gateway-exit-diag.log ] && tail -n 3 logs/gateway-exit-diag.log | pids_in
  } | sort -u)
  tick "$beating"
  part now; date +%s
}

search() {
  open "$1"
  part lines
  for file in "$1.1" "$1"; do [ -f "$file" ] && tail -c "$bytes" "$file"; done |
    tail -c "$bytes" | tr -d '\000' | grep -i -F -e "$2" | tail -n "$3"
}

if cd "$home" 2>/dev/null; then
  case $task in visit) visit "$@" ;; tail) search "$@" ;; esac 2>/dev/null
elif [ -d "$home" ] || hidden "$home"; then part closed
else part nowhere
fi
part end
