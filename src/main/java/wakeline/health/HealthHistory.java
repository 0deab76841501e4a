package wakeline.health;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.health.HealthEvent.Kind;

/**
 * A gateway's history, which each check adds to.
 *
 * @param events newest first
 * @param checkedAt the time of the last check, by our clock
 * @param openPeriod the blind or wedged period that the last check was part of
 * @param resumed whether the last check was made by an earlier run of the app
 */
record HealthHistory(
    List<HealthEvent> events,
    Optional<Instant> checkedAt,
    Optional<HealthEvent> openPeriod,
    boolean resumed) {

  /** The limit is for each kind, so that a year of sleeps cannot push out a kill. */
  static final int MAX_EVENTS = 200;

  /** This is longer than any pause between two polls. */
  static final Duration MAX_GAP = Duration.ofMinutes(4);

  static HealthHistory resume(List<HealthEvent> events, Optional<Instant> checkedAt) {
    return new HealthHistory(merged(List.of(), events), checkedAt, Optional.empty(), true);
  }

  HealthHistory withEarlier(List<HealthEvent> earlier) {
    return new HealthHistory(merged(earlier, events), checkedAt, openPeriod, resumed);
  }

  HealthHistory after(HealthReport report, Instant now) {
    List<HealthEvent> seen = new ArrayList<>(report.events());
    Optional<Instant> gap = checkedAt.filter(last -> now.isAfter(last.plus(MAX_GAP)));
    String away = resumed ? "Wakeline was not watching this gateway." : "This computer was asleep.";
    gap.ifPresent(last -> seen.add(HealthEvent.period(Kind.BLIND, last, now, away)));

    Optional<HealthEvent> extended =
        openPeriod
            .filter(_ -> gap.isEmpty())
            .map(it -> HealthEvent.period(it.kind(), it.at(), now, it.text()));
    extended.ifPresent(seen::add);

    ComponentStatus gateway = report.gateway();
    Optional<HealthEvent> current = Optional.empty();
    if (gateway.isBlind() || gateway.level() == HealthLevel.WEDGED) {
      Kind kind = gateway.isBlind() ? Kind.BLIND : Kind.WEDGED;
      var begun = HealthEvent.period(kind, now, now, gateway.summary());
      current = Optional.of(extended.filter(it -> it.kind() == kind).orElse(begun));
      seen.add(current.get());
    }
    return new HealthHistory(merged(events, seen), Optional.of(now), current, false);
  }

  /** The first report is the closest to the event, so a later one counts only if it knows more. */
  private static HealthEvent moreInformative(HealthEvent earlier, HealthEvent later) {
    boolean more =
        later.until().isPresent()
            || (later.watchdog().isPresent() && earlier.watchdog().isEmpty())
            || later.details().length() > earlier.details().length();
    return more ? later : earlier;
  }

  private static List<HealthEvent> merged(List<HealthEvent> old, List<HealthEvent> seen) {
    Map<String, HealthEvent> byKey = new LinkedHashMap<>();
    Stream.concat(old.stream(), seen.stream())
        .forEach(event -> byKey.merge(event.key(), event, HealthHistory::moreInformative));
    Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
    List<HealthEvent> all = new ArrayList<>(byKey.values());
    all.sort(Comparator.comparing(HealthEvent::at).reversed());
    all.removeIf(event -> counts.merge(event.kind(), 1, Integer::sum) > MAX_EVENTS);
    return List.copyOf(all);
  }
}
