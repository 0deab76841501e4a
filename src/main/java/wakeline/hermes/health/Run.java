package wakeline.hermes.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import wakeline.hermes.Json;

/**
 * One start of the gateway in the exit log, the only history that Hermes keeps.
 *
 * @param exit empty while it runs, and for ever after a crash or a watchdog's kill
 * @param unclean what the next boot found, if this one crashed
 */
record Run(long pid, Instant startedAt, Optional<Exit> exit, Optional<Unclean> unclean) {

  /** The exception is the name of one that nothing caught, or empty. */
  record Exit(Instant at, int code, String exception) {}

  record Unclean(Optional<Instant> lastHeartbeat, Optional<Memory> memory) {}

  /** Oldest first. A second gateway that is turned away interleaves its lines with the first's. */
  static List<Run> allIn(String log) {
    List<Run> runs = new ArrayList<>();
    for (String line : log.lines().toList()) {
      JsonNode json = Json.parse(line);
      Fields.time(json, "ts").ifPresent(at -> add(runs, json, at));
    }
    return List.copyOf(runs);
  }

  private static void add(List<Run> runs, JsonNode json, Instant at) {
    long pid = Fields.pid(json, "pid");
    switch (Json.text(json, "tag")) {
      case "gateway.start" -> runs.add(new Run(pid, at, Optional.empty(), Optional.empty()));
      case "gateway.exit_clean", "asyncio.run.KeyboardInterrupt" -> end(runs, pid, at, 0, "");
      case "gateway.exit_nonzero" -> end(runs, pid, at, 1, "");
      case "asyncio.run.SystemExit" -> {
        int code = Fields.code(json, "code").orElse(json.hasNonNull("code") ? 1 : 0);
        end(runs, pid, at, code, "");
      }
      case "asyncio.run.exception" -> end(runs, pid, at, 1, Fields.line(json, "exc_type"));
      case "gateway.previous_unclean_exit" -> {
        var found =
            new Unclean(
                Fields.time(json, "last_heartbeat_at"),
                Memory.inFile(json.path("last_heartbeat_mem")));
        // The boot that writes this line is the last run, and in a container has the same pid.
        amend(
            runs.subList(0, Math.max(0, runs.size() - 1)),
            Fields.pid(json, "prior_pid"),
            run -> new Run(run.pid, run.startedAt, run.exit, Optional.of(found)));
      }
      default -> {}
    }
  }

  private static void end(List<Run> runs, long pid, Instant at, int code, String exception) {
    var exit = Optional.of(new Exit(at, code, exception));
    amend(runs, pid, run -> new Run(pid, run.startedAt, exit, run.unclean));
  }

  private static void amend(List<Run> runs, long pid, UnaryOperator<Run> change) {
    for (int i = runs.size() - 1; i >= 0; i--) {
      if (runs.get(i).pid == pid) {
        runs.set(i, change.apply(runs.get(i)));
        return;
      }
    }
  }
}
