package wakeline.health.guard;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import wakeline.health.restart.RestartClaims;
import wakeline.host.Host;
import wakeline.host.ShellScript;
import wakeline.io.UserFacingException;

/** Probes a machine through its shell, with GNU's tools or BSD's. */
record ShellProbe(Host host) implements HostProbe {
  /**
   * An SSH tunnel cannot test a port, because its near end accepts even if the far end is closed.
   */
  private static final ShellScript PORT =
      new ShellScript(
          """
          if command -v bash >/dev/null && command -v timeout >/dev/null; then
            timeout "$3" bash -c ': <>"/dev/tcp/$0/$1"' "$1" "$2" && part open
          elif command -v nc >/dev/null; then
            [ "$(uname)" = Darwin ] && limit=-G || limit=-w
            nc -z $limit "$3" "$1" "$2" && part open
          else
            part unable
          fi
          """);

  private static final ShellScript LEASE =
      new ShellScript(
          RestartClaims.Shell.AGE
              + """
              if [ -f "$1" ] && [ -r "$1" ]; then
                part age; age "$1"; part head; head -c "$2" "$1"
              elif ! LC_ALL=C ls -dL "$1" 2>&1 | grep -q 'No such file'; then
                part unreadable
              fi
              """);

  private static final ShellScript ALIVE =
      new ShellScript("if [ -d \"/proc/$1\" ] || ps -p \"$1\" >/dev/null; then part alive; fi");

  @Override
  public boolean accepts(String name, int port, Duration within) throws IOException {
    long seconds = Math.ceilDiv(within.toMillis(), 1000);
    ShellScript.Output output = PORT.run(host, List.of(name, "" + port, "" + seconds));
    if (output.has("unable")) {
      throw new UserFacingException(
          "The gateway's machine has neither bash nor nc to try a port with.");
    }
    return output.has("open");
  }

  @Override
  public Optional<Lease> lease(String file) throws IOException {
    ShellScript.Output output = LEASE.run(host, List.of(file, "" + Lease.HEAD_BYTES));
    if (output.has("unreadable")) {
      throw new UserFacingException(file + " is not a file that this user may read.");
    }
    return output.has("age")
        ? Optional.of(
            new Lease(RestartClaims.Shell.parseAge(output.text("age")), output.text("head")))
        : Optional.empty();
  }

  @Override
  public boolean isAlive(long pid) throws IOException {
    return ALIVE.run(host, List.of("" + pid)).has("alive");
  }
}
