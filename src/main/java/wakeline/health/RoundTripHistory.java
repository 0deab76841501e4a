package wakeline.health;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The connection's round-trip times, wakes and reconnects since Wakeline started, oldest first. It
 * is kept only in memory.
 */
public record RoundTripHistory(List<Sample> samples, List<Marker> markers) {
  public static final RoundTripHistory EMPTY = new RoundTripHistory(List.of(), List.of());

  /** The two limits hold about three hours of being awake, at little cost in memory. */
  static final int MAX_ENTRIES = 1000;

  static final Duration MIN_SPACING = Duration.ofSeconds(10);

  private static final Duration MAX_AGE = Duration.ofDays(1);

  public record Sample(Instant at, Duration roundTrip) {}

  public record Marker(Instant at, Kind kind) {}

  public enum Kind {
    WAKE,
    RECONNECT
  }

  RoundTripHistory withSample(Duration roundTrip, Instant now) {
    boolean tooSoon =
        !samples.isEmpty()
            && Duration.between(samples.getLast().at(), now).abs().compareTo(MIN_SPACING) < 0;
    return tooSoon
        ? this
        : new RoundTripHistory(append(samples, new Sample(now, roundTrip), Sample::at), markers);
  }

  RoundTripHistory withMarker(Kind kind, Instant now) {
    return new RoundTripHistory(samples, append(markers, new Marker(now, kind), Marker::at));
  }

  /**
   * Entries dated after the new one go too, so that the order survives a clock that is set back.
   */
  private static <T> List<T> append(List<T> entries, T entry, Function<T, Instant> time) {
    Instant now = time.apply(entry);
    Instant oldest = now.minus(MAX_AGE);
    return Stream.concat(entries.stream(), Stream.of(entry))
        .skip(Math.max(0, entries.size() + 1 - MAX_ENTRIES))
        .filter(it -> time.apply(it).isAfter(oldest) && !time.apply(it).isAfter(now))
        .toList();
  }
}
