package wakeline.health;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.link.LinkStatus;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/** Records a connection's uptime and round-trip times. It lives on the core loop. */
final class TrendRecorder {
  private final HealthStore store;
  private final Publisher<List<UptimePeriod>> periods = new Publisher<>(List.of());
  private final Publisher<RoundTripHistory> roundTrips = new Publisher<>(RoundTripHistory.EMPTY);
  private UptimeHistory uptime = UptimeHistory.EMPTY;
  private Instant savedAt = Instant.MIN;

  /** This is the number of the last socket that was connected, or 0 before the first. */
  private long generation;

  TrendRecorder(HealthStore store) {
    this.store = store;
  }

  Published<List<UptimePeriod>> uptime() {
    return periods;
  }

  Published<RoundTripHistory> roundTrips() {
    return roundTrips;
  }

  void onLoaded(List<UptimePeriod> stored, Instant now) {
    // What has just been loaded needs no saving.
    if (uptime.periods().isEmpty()) {
      savedAt = now;
    }
    setUptime(uptime.withEarlier(stored));
  }

  void onWake(Instant now) {
    setUptime(uptime.interrupted());
    roundTrips.set(roundTrips.get().withMarker(RoundTripHistory.Kind.WAKE, now));
  }

  void onLink(LinkStatus link, Instant now) {
    setUptime(uptime.after(Component.LINK, isUp(link.state()), now));
    if (link.state() != LinkStatus.State.CONNECTED) {
      return;
    }
    if (generation != 0 && generation != link.generation()) {
      roundTrips.set(roundTrips.get().withMarker(RoundTripHistory.Kind.RECONNECT, now));
    }
    generation = link.generation();
    Duration roundTrip = link.roundTrip();
    if (roundTrip != null) {
      roundTrips.set(roundTrips.get().withSample(roundTrip, now));
    }
  }

  /** Only a check saves, so that a flapping connection causes no storm of writes. */
  void onCheck(HealthReport report, LinkStatus link, Instant now) {
    onLink(link, now);
    Optional<Boolean> up =
        report.process().neverStarted() ? Optional.empty() : isUp(report.gateway().level());
    setUptime(uptime.after(Component.GATEWAY_LOOP, up, now));
    store.recordUptime(
        periods.get().stream().filter(it -> !it.until().isBefore(savedAt)).toList(),
        now.minus(UptimeHistory.MAX_AGE));
    savedAt = now;
  }

  private void setUptime(UptimeHistory next) {
    uptime = next;
    periods.set(next.periods());
  }

  private static Optional<Boolean> isUp(LinkStatus.State state) {
    return switch (state) {
      case CONNECTED -> Optional.of(true);
      case RECONNECTING, REFUSED -> Optional.of(false);
      case CONNECTING, DOUBTFUL -> Optional.empty();
    };
  }

  private static Optional<Boolean> isUp(HealthLevel level) {
    return switch (level) {
      case RUNNING, DEGRADED -> Optional.of(true);
      case STARTING, RESTARTING, STOPPED, WEDGED, MISCONFIGURED, WATCHDOG_KILLED, CRASHED ->
          Optional.of(false);
      case UNKNOWN -> Optional.empty();
    };
  }
}
