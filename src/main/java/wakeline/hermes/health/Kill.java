package wakeline.hermes.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.Watchdog;
import wakeline.hermes.Json;

/**
 * A watchdog's own record of firing.
 *
 * @param pid zero if the record names none
 * @param stacks of the gateway's threads, or empty
 */
record Kill(String source, Watchdog by, long pid, Instant at, String stacks) {
  private static final int MOST_STACK_CHARS = 64 << 10;

  /** A dump is a line of JSON, and then the stacks up to the next such line. */
  static List<Kill> allIn(String source, String log) {
    List<Kill> kills = new ArrayList<>();
    for (String dump : log.split("(?m)^(?=\\{)", -1)) {
      String[] parts = dump.split("\\R", 2);
      JsonNode header = Json.parse(parts[0]);
      Optional<Watchdog> by = named(Json.text(header, "event", "tag"));
      Optional<Instant> at = Fields.time(header, "fired_at").or(() -> Fields.time(header, "ts"));
      if (by.isPresent() && at.isPresent()) {
        String stacks = parts.length > 1 ? parts[1].replaceAll("(?m)^---.*---$", "").strip() : "";
        stacks = stacks.substring(0, Math.min(stacks.length(), MOST_STACK_CHARS));
        kills.add(new Kill(source, by.get(), Fields.pid(header, "pid"), at.get(), stacks));
      }
    }
    return kills;
  }

  /** The watchdog in an exit reason, or in a dump's header. */
  static Optional<Watchdog> named(String reason) {
    if (reason.startsWith("loop_liveness_watchdog")) {
      return Optional.of(Watchdog.LOOP);
    }
    if (reason.startsWith("shutdown_watchdog")) {
      return Optional.of(Watchdog.SHUTDOWN);
    }
    return reason.equals("startup_liveness_watchdog") || reason.equals("startup_watchdog.fired")
        ? Optional.of(Watchdog.STARTUP)
        : Optional.empty();
  }

  static String sentence(Watchdog by) {
    return switch (by) {
      case LOOP -> "Its loop stopped answering, so the loop watchdog ended it.";
      case STARTUP -> "It hung while starting, so the startup watchdog ended it.";
      case SHUTDOWN -> "It hung while stopping, so the shutdown watchdog ended it.";
      case SUPERVISOR -> "It stopped reporting to systemd, whose watchdog ended it.";
    };
  }
}
