package wakeline.health.guard;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import wakeline.health.ProcessInfo;
import wakeline.host.Host;
import wakeline.host.ShellScript;

/**
 * Remembers that the gateway's present process has listened on a port. Any other port may be
 * mistyped or another program's, and a restart would not open it. Any thread may call.
 */
final class PortOwnerTracker {
  private static final ShellScript LISTENS =
      new ShellScript(
          """
          pid=$1 port=$2
          if [ -d "/proc/$pid/fd" ]; then
            for inode in $(cat "/proc/$pid/net/tcp" "/proc/$pid/net/tcp6" 2>/dev/null |
              awk -v port="$(printf ':%04X$' "$port")" '$2 ~ port && $4 == "0A" { print $10 }'); do
              if ls -l "/proc/$pid/fd" 2>/dev/null | grep -qF "socket:[$inode]"; then part listens; fi
            done
          elif lsof -nP -a -p "$pid" -iTCP:"$port" -sTCP:LISTEN >/dev/null 2>&1; then
            part listens
          fi
          """);

  private record Listener(Optional<String> bootId, long pid, int port) {}

  private volatile Optional<Listener> known = Optional.empty();

  /** Finds out, once for each process, who holds a port that has just accepted. It blocks. */
  void onAccepted(Host host, ProcessInfo process, int port) {
    if (process.pid().isEmpty() || isOwner(process, port) || host.isWindows()) {
      return;
    }
    try {
      if (LISTENS.run(host, List.of("" + process.pid().getAsLong(), "" + port)).has("listens")) {
        known = Optional.of(listener(process, port));
      }
    } catch (IOException unreachable) {
      // The next check asks again.
    }
  }

  boolean isOwner(ProcessInfo process, int port) {
    return known.equals(Optional.of(listener(process, port)));
  }

  private static Listener listener(ProcessInfo process, int port) {
    return new Listener(process.bootId(), process.pid().orElse(0), port);
  }
}
