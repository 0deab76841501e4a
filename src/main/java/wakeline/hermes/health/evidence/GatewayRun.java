package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import wakeline.io.Json;

/**
 * One start of the gateway in the exit log, the only history that Hermes keeps.
 *
 * @param exit empty while it runs, and for ever after a crash or a watchdog's kill
 * @param unclean what the next boot found, if this one crashed
 */
public record GatewayRun(
    long pid, Instant startedAt, Optional<Exit> exit, Optional<Unclean> unclean) {

  /** The exception is the name of one that nothing caught, or empty. */
  public record Exit(Instant at, int code, String exception) {}

  public record Unclean(Optional<Instant> lastHeartbeat, Optional<MemoryUsage> memory) {}

  /**
   * Returns the oldest first. A second gateway that is refused mixes its lines with the first's.
   */
  static List<GatewayRun> parseAll(String log) {
    List<GatewayRun> runs = new ArrayList<>();
    for (String line : log.lines().toList()) {
      JsonNode json = Json.parse(line);
      RecordFields.time(json, "ts").ifPresent(at -> add(runs, json, at));
    }
    return List.copyOf(runs);
  }

  private static void add(List<GatewayRun> runs, JsonNode json, Instant at) {
    long pid = RecordFields.pid(json, "pid");
    switch (Json.text(json, "tag")) {
      case "gateway.start" -> runs.add(new GatewayRun(pid, at, Optional.empty(), Optional.empty()));
      case "gateway.exit_clean", "asyncio.run.KeyboardInterrupt" -> end(runs, pid, at, 0, "");
      case "gateway.exit_nonzero" -> end(runs, pid, at, 1, "");
      case "asyncio.run.SystemExit" -> {
        int code = RecordFields.code(json, "code").orElse(json.hasNonNull("code") ? 1 : 0);
        end(runs, pid, at, code, "");
      }
      case "asyncio.run.exception" -> end(runs, pid, at, 1, RecordFields.line(json, "exc_type"));
      case "gateway.previous_unclean_exit" -> {
        var found =
            new Unclean(
                RecordFields.time(json, "last_heartbeat_at"),
                MemoryUsage.inFile(json.path("last_heartbeat_mem")));
        // The boot that writes this line is the last run, and in a container has the same pid.
        amend(
            runs.subList(0, Math.max(0, runs.size() - 1)),
            RecordFields.pid(json, "prior_pid"),
            run -> new GatewayRun(run.pid, run.startedAt, run.exit, Optional.of(found)));
      }
      default -> {}
    }
  }

  private static void end(List<GatewayRun> runs, long pid, Instant at, int code, String exception) {
    var exit = Optional.of(new Exit(at, code, exception));
    amend(runs, pid, run -> new GatewayRun(pid, run.startedAt, exit, run.unclean));
  }

  private static void amend(List<GatewayRun> runs, long pid, UnaryOperator<GatewayRun> change) {
    for (int i = runs.size() - 1; i >= 0; i--) {
      if (runs.get(i).pid == pid) {
        runs.set(i, change.apply(runs.get(i)));
        return;
      }
    }
  }
}
