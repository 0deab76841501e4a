package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.WatchdogKind;
import wakeline.io.Json;

/**
 * A watchdog's own record of firing.
 *
 * @param pid zero if the record names none
 * @param stacks of the gateway's threads, or empty
 */
public record WatchdogKill(String source, WatchdogKind by, long pid, Instant at, String stacks) {
  private static final int MAX_STACK_CHARS = 64 << 10;

  /** A dump is a line of JSON, and then the stacks up to the next such line. */
  static List<WatchdogKill> parseAll(String source, String log) {
    List<WatchdogKill> kills = new ArrayList<>();
    for (String dump : log.split("(?m)^(?=\\{)", -1)) {
      String[] parts = dump.split("\\R", 2);
      JsonNode header = Json.parse(parts[0]);
      Optional<WatchdogKind> by = named(Json.text(header, "event", "tag"));
      Optional<Instant> at =
          RecordFields.time(header, "fired_at").or(() -> RecordFields.time(header, "ts"));
      if (by.isPresent() && at.isPresent()) {
        String stacks = parts.length > 1 ? parts[1].replaceAll("(?m)^---.*---$", "").strip() : "";
        stacks = stacks.substring(0, Math.min(stacks.length(), MAX_STACK_CHARS));
        kills.add(
            new WatchdogKill(source, by.get(), RecordFields.pid(header, "pid"), at.get(), stacks));
      }
    }
    return kills;
  }

  /** Returns the watchdog in an exit reason, or in a dump's header. */
  public static Optional<WatchdogKind> named(String reason) {
    if (reason.startsWith("loop_liveness_watchdog")) {
      return Optional.of(WatchdogKind.LOOP);
    }
    if (reason.startsWith("shutdown_watchdog")) {
      return Optional.of(WatchdogKind.SHUTDOWN);
    }
    return reason.equals("startup_liveness_watchdog") || reason.equals("startup_watchdog.fired")
        ? Optional.of(WatchdogKind.STARTUP)
        : Optional.empty();
  }

  public static String message(WatchdogKind by) {
    return switch (by) {
      case LOOP -> "The gateway service froze, so the loop watchdog ended it.";
      case STARTUP -> "The gateway service hung while starting, so the startup watchdog ended it.";
      case SHUTDOWN ->
          "The gateway service hung while stopping, so the shutdown watchdog ended it.";
      case SUPERVISOR ->
          "The gateway service stopped reporting to systemd, whose watchdog ended it.";
    };
  }
}
