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
 * @param lookedAt the last look, by our clock
 * @param spell the blind or wedged spell that the last look was part of
 * @param resumed whether the last look was made by an earlier run of the app
 */
public record Chronicle(
    List<HealthEvent> events,
    Optional<Instant> lookedAt,
    Optional<HealthEvent> spell,
    boolean resumed) {

  /** Of each kind, so that a year of closed lids cannot push out a kill. */
  static final int MOST_EVENTS = 200;

  /** Longer than any pause between two looks. */
  static final Duration GAP = Duration.ofMinutes(4);

  /** A history as it was stored. */
  public static Chronicle resume(List<HealthEvent> events, Optional<Instant> lookedAt) {
    return new Chronicle(merged(List.of(), events), lookedAt, Optional.empty(), true);
  }

  Chronicle withEarlier(List<HealthEvent> earlier) {
    return new Chronicle(merged(earlier, events), lookedAt, spell, resumed);
  }

  Chronicle after(Report report, Instant now) {
    List<HealthEvent> seen = new ArrayList<>(report.traces());
    Optional<Instant> gap = lookedAt.filter(last -> now.isAfter(last.plus(GAP)));
    String away = resumed ? "Wakeline was not watching this gateway." : "This computer was asleep.";
    gap.ifPresent(last -> seen.add(HealthEvent.spell(Kind.BLIND, last, now, away)));

    Row gateway = report.row(Part.GATEWAY_LOOP);
    Optional<Kind> kind = spellOf(gateway);
    Optional<HealthEvent> open = gap.isPresent() ? Optional.empty() : spell;
    Optional<HealthEvent> extended =
        open.map(it -> HealthEvent.spell(it.kind(), it.at(), now, it.text()));
    extended.ifPresent(seen::add);
    Optional<HealthEvent> current =
        kind.map(
            it ->
                extended
                    .filter(old -> old.kind() == it)
                    .orElseGet(() -> HealthEvent.spell(it, now, now, gateway.summary())));
    current.ifPresent(seen::add);
    return new Chronicle(merged(events, seen), Optional.of(now), current, false);
  }

  private static Optional<Kind> spellOf(Row gateway) {
    if (gateway.isBlind()) {
      return Optional.of(Kind.BLIND);
    }
    return gateway.verdict() == Verdict.WEDGED ? Optional.of(Kind.WEDGED) : Optional.empty();
  }

  /** The first sight is the closest to the event. A later one counts only if it knows more. */
  private static HealthEvent better(HealthEvent was, HealthEvent is) {
    boolean more =
        is.until().isPresent()
            || (is.watchdog().isPresent() && was.watchdog().isEmpty())
            || is.details().length() > was.details().length();
    return more ? is : was;
  }

  private static List<HealthEvent> merged(List<HealthEvent> old, List<HealthEvent> seen) {
    Map<String, HealthEvent> byKey = new LinkedHashMap<>();
    Stream.concat(old.stream(), seen.stream())
        .forEach(event -> byKey.merge(event.key(), event, Chronicle::better));
    Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
    List<HealthEvent> kept = new ArrayList<>();
    byKey.values().stream()
        .sorted(Comparator.comparing(HealthEvent::at).reversed())
        .forEachOrdered(
            event -> {
              if (counts.merge(event.kind(), 1, Integer::sum) <= MOST_EVENTS) {
                kept.add(event);
              }
            });
    return List.copyOf(kept);
  }
}
