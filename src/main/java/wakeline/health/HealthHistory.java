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
 * A gateway's history, and how one more look adds to it.
 *
 * @param events newest first
 * @param checkedAt the last look, by our clock
 * @param openPeriod the blind or wedged spell that the last look was part of
 * @param resumed whether the last look was made by an earlier run of the app
 */
public record HealthHistory(
    List<HealthEvent> events,
    Optional<Instant> checkedAt,
    Optional<HealthEvent> openPeriod,
    boolean resumed) {

  /** Of each kind, so that a year of closed lids cannot push out a kill. */
  static final int MAX_EVENTS = 200;

  /** Longer than any pause between two looks. */
  static final Duration MAX_GAP = Duration.ofMinutes(4);

  /** A history as it was stored. */
  public static HealthHistory resume(List<HealthEvent> events, Optional<Instant> checkedAt) {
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

    ComponentStatus gateway = report.gateway();
    Optional<Kind> kind = periodKind(gateway);
    Optional<HealthEvent> open = gap.isPresent() ? Optional.empty() : openPeriod;
    Optional<HealthEvent> extended =
        open.map(it -> HealthEvent.period(it.kind(), it.at(), now, it.text()));
    extended.ifPresent(seen::add);
    Optional<HealthEvent> current =
        kind.map(
            it ->
                extended
                    .filter(old -> old.kind() == it)
                    .orElseGet(() -> HealthEvent.period(it, now, now, gateway.summary())));
    current.ifPresent(seen::add);
    return new HealthHistory(merged(events, seen), Optional.of(now), current, false);
  }

  private static Optional<Kind> periodKind(ComponentStatus gateway) {
    if (gateway.isBlind()) {
      return Optional.of(Kind.BLIND);
    }
    return gateway.level() == HealthLevel.WEDGED ? Optional.of(Kind.WEDGED) : Optional.empty();
  }

  /** The first sight is the closest to the event. A later one counts only if it knows more. */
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
    List<HealthEvent> kept = new ArrayList<>();
    byKey.values().stream()
        .sorted(Comparator.comparing(HealthEvent::at).reversed())
        .forEachOrdered(
            event -> {
              if (counts.merge(event.kind(), 1, Integer::sum) <= MAX_EVENTS) {
                kept.add(event);
              }
            });
    return List.copyOf(kept);
  }
}
