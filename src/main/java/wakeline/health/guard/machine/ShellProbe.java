package wakeline.health.guard.machine;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.host.Host;
import wakeline.host.ShellScript;
import wakeline.io.UserFacingException;

/** A machine that is reached through its shell, with GNU's tools or BSD's. */
record ShellProbe(Host host) implements HostProbe {
  private static final String AGE =
      """
      age() { echo $(($(date +%s) - $(stat -L -c %Y "$1" 2>/dev/null || stat -L -f %m "$1"))); }
      """;

  /** A tunnel would not do: its near end accepts whatever is at the far one. */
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
          AGE
              + """
              if [ -f "$1" ] && [ -r "$1" ]; then
                part age; age "$1"; part head; head -c "$2" "$1"
              elif ! LC_ALL=C ls -dL "$1" 2>&1 | grep -q 'No such file'; then
                part unreadable
              fi
              """);

  private static final ShellScript ALIVE =
      new ShellScript("if [ -d \"/proc/$1\" ] || ps -p \"$1\" >/dev/null; then part alive; fi");

  private static final ShellScript AGES =
      new ShellScript(
          AGE
              + """
              part ages
              for file in "$1"/*; do [ ! -f "$file" ] || echo "$(age "$file") ${file##*/}"; done
              """);

  private static final ShellScript CREATE =
      new ShellScript(
          """
          part said
          if mkdir -p "$1" && (set -C; : >"$1/$2"); then part created
          elif [ -e "$1/$2" ]; then part taken; fi
          """);

  private static final ShellScript REMOVE = new ShellScript("rm -f \"$1/$2\"");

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
        ? Optional.of(new Lease(seconds(output.text("age")), output.text("head")))
        : Optional.empty();
  }

  @Override
  public boolean isAlive(long pid) throws IOException {
    return ALIVE.run(host, List.of("" + pid)).has("alive");
  }

  @Override
  public RestartClaims claims(String folder) {
    return new RestartClaims() {
      @Override
      public Map<String, Duration> ages() throws IOException {
        var ages = new HashMap<String, Duration>();
        for (String line : AGES.run(host, List.of(folder)).all("ages").getFirst().lines()) {
          String[] halves = line.split(" ", 2);
          ages.put(halves[halves.length - 1], seconds(halves[0]));
        }
        return ages;
      }

      @Override
      public boolean create(String name) throws IOException {
        ShellScript.Output output = CREATE.run(host, List.of(folder, name));
        if (!output.has("created") && !output.has("taken")) {
          throw new UserFacingException(folder + " cannot be written to. " + output.text("said"));
        }
        return output.has("created");
      }

      @Override
      public void remove(String name) throws IOException {
        REMOVE.run(host, List.of(folder, name));
      }
    };
  }

  private static Duration seconds(String printed) throws IOException {
    if (!printed.matches("-?\\d{1,12}")) {
      throw new UserFacingException("The gateway's machine did not tell a file's age.");
    }
    return Duration.ofSeconds(Long.parseLong(printed));
  }
}
