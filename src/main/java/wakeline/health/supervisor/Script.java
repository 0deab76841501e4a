package wakeline.health.supervisor;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import wakeline.host.Host;
import wakeline.host.Ran;

/**
 * A fixed shell script, so that a look costs one SSH login. Whatever varies goes in as an argument.
 * The script divides its output with {@code part NAME}, which also sets it off from a login banner.
 */
record Script(String text) {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final String MARK = "wakeline-part:";

  /** A system service or a cron job has no runtime folder set, and would miss the user's bus. */
  private static final String PRELUDE =
      """
      export LC_ALL=C TZ=UTC SYSTEMD_COLORS=0 SYSTEMD_PAGER=
      export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-/run/user/$(id -u)}"
      exec 2>&1
      part() { printf '\\nwakeline-part:%s\\n' "$*"; }
      """;

  /** The lines below one {@code part}, without the blank ones. */
  record Part(String name, List<String> lines) {
    String text() {
      return String.join(" ", lines);
    }
  }

  /** All that a script printed. */
  record Output(List<Part> parts) {
    List<Part> all(String name) {
      return parts.stream().filter(part -> part.name().equals(name)).toList();
    }

    boolean has(String name) {
      return !all(name).isEmpty();
    }

    List<String> lines(String name) {
      return all(name).stream().flatMap(part -> part.lines().stream()).toList();
    }

    String text(String name) {
      return String.join(" ", lines(name));
    }
  }

  Output run(Host host, List<String> arguments) throws IOException {
    var argv = new ArrayList<>(List.of("sh", "-c", PRELUDE + text + "\npart end", "sh"));
    argv.addAll(arguments);
    Ran ran = host.run(argv, new byte[0], PATIENCE);
    var parts = new ArrayList<Part>();
    for (String line : ran.text().lines().filter(it -> !it.isBlank()).toList()) {
      if (line.startsWith(MARK)) {
        parts.add(new Part(line.substring(MARK.length()), new ArrayList<>()));
      } else if (!parts.isEmpty()) {
        parts.getLast().lines().add(line);
      }
    }
    var output = new Output(parts);
    if (!output.has("end")) {
      throw new IOException(
          ("The shell there did not run the command to its end. " + ran.errors()).strip());
    }
    return output;
  }
}
