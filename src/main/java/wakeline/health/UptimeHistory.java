package wakeline.health;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When the connection and the gateway service were up and down in the last week. A time that no
 * period covers is unknown: Wakeline was closed, the computer slept, or the evidence did not tell.
 *
 * @param closed the periods that have ended
 * @param open the period of each component that the next observation may extend
 */
record UptimeHistory(List<UptimePeriod> closed, Map<Component, UptimePeriod> open) {
  static final Duration MAX_AGE = Duration.ofDays(7);

  /** A connection that flaps for days must not grow the history without end. */
  static final int MAX_PERIODS = 2000;

  static final UptimeHistory EMPTY = new UptimeHistory(List.of(), Map.of());

  List<UptimePeriod> periods() {
    return Stream.concat(closed.stream(), open.values().stream()).toList();
  }

  UptimeHistory withEarlier(List<UptimePeriod> stored) {
    List<UptimePeriod> known = periods();
    Stream<UptimePeriod> earlier =
        stored.stream().filter(it -> known.stream().noneMatch(own -> beginTogether(own, it)));
    return new UptimeHistory(Stream.concat(earlier, closed.stream()).toList(), open);
  }

  /** Ends every period at its last observation, as after a sleep. */
  UptimeHistory interrupted() {
    return new UptimeHistory(periods(), Map.of());
  }

  /** Takes in whether a component is up now, which is empty if that is unknown. */
  UptimeHistory after(Component component, Optional<Boolean> up, Instant now) {
    var stillOpen = new HashMap<>(open);
    UptimePeriod last = stillOpen.remove(component);
    if (last != null && isRecent(last.until(), now)) {
      last = new UptimePeriod(component, last.up(), last.from(), now);
      if (up.equals(Optional.of(last.up()))) {
        stillOpen.put(component, last);
        return new UptimeHistory(closed, Map.copyOf(stillOpen));
      }
    }
    up.ifPresent(it -> stillOpen.put(component, new UptimePeriod(component, it, now, now)));
    return new UptimeHistory(
        last == null || last.from().equals(last.until()) ? closed : closedWith(last, now),
        Map.copyOf(stillOpen));
  }

  private List<UptimePeriod> closedWith(UptimePeriod ended, Instant now) {
    return Stream.concat(closed.stream(), Stream.of(ended))
        .skip(Math.max(0, closed.size() + 1 - MAX_PERIODS))
        .filter(it -> it.until().isAfter(now.minus(MAX_AGE)))
        .toList();
  }

  private static boolean isRecent(Instant observed, Instant now) {
    return !now.isBefore(observed) && !now.isAfter(observed.plus(HealthHistory.MAX_GAP));
  }

  private static boolean beginTogether(UptimePeriod one, UptimePeriod other) {
    return one.component() == other.component()
        && one.from().toEpochMilli() == other.from().toEpochMilli();
  }
}
