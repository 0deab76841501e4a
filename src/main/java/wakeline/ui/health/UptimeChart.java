package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.health.Component;
import wakeline.health.HealthEvent;
import wakeline.health.UptimePeriod;
import wakeline.ui.health.HistoryViewModel.Range;
import wakeline.ui.kit.TimeText;

/**
 * What the strips of up, down and unknown show for one range of time.
 *
 * @param ticks the times at even steps from the start of the range to the present
 */
record UptimeChart(List<Strip> strips, List<String> ticks) {
  /** With this many, a slot is a quarter of an hour in a day, and still wide enough to point at. */
  static final int SLOTS = 96;

  enum State {
    UP,
    DOWN,
    UNKNOWN
  }

  record Strip(Component component, List<Slot> slots, String summary) {}

  /**
   * One cell of a strip.
   *
   * @param failed whether the gateway service crashed or was killed, which checks can miss
   */
  record Slot(Instant from, Instant until, Duration up, Duration down, boolean failed) {
    /** Any downtime shows. Otherwise a slot is up only if most of it is known to have been. */
    State state() {
      if (failed || down.isPositive()) {
        return State.DOWN;
      }
      return up.multipliedBy(2).compareTo(Duration.between(from, until)) > 0
          ? State.UP
          : State.UNKNOWN;
    }

    String description() {
      return "%s to %s\n%s%s"
          .formatted(
              TimeText.date(from),
              TimeText.format("HH:mm", until),
              summary(up, down, Duration.between(from, until)),
              failed ? "\nThe gateway service crashed or was killed." : "");
    }
  }

  /** A gateway service that was never started has no strip. */
  static UptimeChart of(List<UptimePeriod> periods, HealthSnapshot snapshot, Range range) {
    var strips = new ArrayList<Strip>();
    strips.add(strip(Component.LINK, periods, List.of(), snapshot.now(), range));
    if (!snapshot.hasNoService()) {
      Duration serverAhead = Duration.between(snapshot.now(), snapshot.serverNow());
      List<Instant> failures =
          snapshot.history().stream()
              .filter(HealthEvent::isFailure)
              .map(it -> it.at().minus(serverAhead))
              .toList();
      strips.add(strip(Component.GATEWAY_LOOP, periods, failures, snapshot.now(), range));
    }
    return new UptimeChart(List.copyOf(strips), range.ticks(snapshot.now()));
  }

  private static Strip strip(
      Component component,
      List<UptimePeriod> all,
      List<Instant> failures,
      Instant now,
      Range range) {
    List<UptimePeriod> periods = all.stream().filter(it -> it.component() == component).toList();
    Duration step = range.length.dividedBy(SLOTS);
    // Slots keep to the clock, so that they hold still between checks. The last one ends now.
    Instant lastStart = now.minusMillis(Math.floorMod(now.toEpochMilli() - 1, step.toMillis()) + 1);
    var slots = new ArrayList<Slot>();
    for (int ago = SLOTS - 1; ago > 0; ago--) {
      Instant from = lastStart.minus(step.multipliedBy(ago));
      slots.add(slot(periods, failures, from, from.plus(step)));
    }
    slots.add(currentSlot(periods, failures, lastStart, now));
    Slot whole = slot(periods, failures, now.minus(range.length), now);
    return new Strip(
        component, List.copyOf(slots), summary(whole.up(), whole.down(), range.length));
  }

  /** After a launch or a wake it begins anew, so that it shows the present at once. */
  private static Slot currentSlot(
      List<UptimePeriod> periods, List<Instant> failures, Instant start, Instant now) {
    Slot whole = slot(periods, failures, start, now);
    return periods.stream()
        .map(UptimePeriod::from)
        .max(Comparator.naturalOrder())
        .filter(from -> whole.state() == State.UNKNOWN && from.isAfter(start) && from.isBefore(now))
        .map(from -> slot(periods, failures, from, now))
        .orElse(whole);
  }

  private static Slot slot(
      List<UptimePeriod> periods, List<Instant> failures, Instant from, Instant until) {
    Duration up = Duration.ZERO;
    Duration down = Duration.ZERO;
    for (UptimePeriod period : periods) {
      if (period.until().isAfter(from) && period.from().isBefore(until)) {
        Duration shared =
            Duration.between(
                period.from().isAfter(from) ? period.from() : from,
                period.until().isBefore(until) ? period.until() : until);
        up = period.up() ? up.plus(shared) : up;
        down = period.up() ? down : down.plus(shared);
      }
    }
    boolean failed = failures.stream().anyMatch(it -> it.isAfter(from) && !it.isAfter(until));
    return new Slot(from, until, up, down, failed);
  }

  private static String summary(Duration up, Duration down, Duration whole) {
    return Stream.of(
            share("Up", up), share("Down", down), share("Unknown", whole.minus(up).minus(down)))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(" · "));
  }

  private static Optional<String> share(String name, Duration time) {
    return Optional.of(time)
        .filter(Duration::isPositive)
        .map(it -> name + " " + TimeText.duration(it));
  }
}
