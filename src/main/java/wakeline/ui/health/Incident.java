package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import wakeline.health.HealthEvent;
import wakeline.health.Watchdog;

/**
 * This week's deaths of one kind, which a relaunch would otherwise hide behind a green light.
 *
 * @param by the watchdog that fired, or empty for crashes
 * @param latest when the newest was, and what is known of it
 * @param stacks of the newest that left any, or empty
 */
record Incident(Optional<Watchdog> by, Badge badge, String latest, String advice, String stacks) {
  private static final Duration SHOWN_FOR = Duration.ofDays(7);

  /** The setting that gives a watchdog its patience. */
  record Remedy(String label, String key) {}

  /** The newest first. */
  static List<Incident> of(Sight sight) {
    Instant now = sight.serverNow();
    return sight.history().stream()
        .filter(event -> event.watchdog().isPresent() || event.kind() == HealthEvent.Kind.CRASH)
        .filter(event -> event.at().isAfter(now.minus(SHOWN_FOR)))
        .collect(
            Collectors.groupingBy(HealthEvent::watchdog, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(events -> of(events, now))
        .toList();
  }

  private static Incident of(List<HealthEvent> events, Instant now) {
    HealthEvent newest = events.getFirst();
    String what = newest.watchdog().map(by -> "Killed by the " + by.title()).orElse("Crashed");
    String often = events.size() == 1 ? "once" : events.size() + " times";
    Badge kind = Badge.of(newest.kind());
    return new Incident(
        newest.watchdog(),
        new Badge(what + " " + often + " in 7 days", kind.icon(), kind.tone()),
        "%s (%s). %s"
            .formatted(Times.date(newest.at()), Times.ago(newest.at(), now), newest.text()),
        newest.watchdog().map(Watchdog::advice).orElse(""),
        events.stream()
            .map(HealthEvent::details)
            .filter(it -> !it.isEmpty())
            .findFirst()
            .orElse(""));
  }

  /** Empty where the Watchdog pane has no setting that would have helped. */
  Optional<Remedy> remedy() {
    return by.flatMap(
        watchdog ->
            switch (watchdog) {
              case LOOP ->
                  Optional.of(
                      new Remedy("Loop watchdog settings", "gateway.loop_watchdog_max_strikes"));
              case STARTUP ->
                  Optional.of(
                      new Remedy(
                          "Startup watchdog settings", "gateway.startup_watchdog_timeout_seconds"));
              case SUPERVISOR ->
                  Optional.of(
                      new Remedy("systemd watchdog settings", "gateway.systemd_watchdog_seconds"));
              case SHUTDOWN -> Optional.empty();
            });
  }
}
