package wakeline.monitor;

import static java.util.stream.Collectors.toSet;

import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.OperatingSystem;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.monitor.MachineChange.Kind;
import wakeline.monitor.Moment.Uptime;

/**
 * The monitor's schedule and state, apart from its threads. A tick reads only the clocks and the
 * routing table; everything that can block is a {@link Reading}. Any thread may call the methods
 * that are not private.
 */
final class Lookout {
  private static final Logger LOG = LoggerFactory.getLogger(Lookout.class);

  /** Bounds the time from running again, or from a route's change, to the report. */
  static final Duration TICK = Duration.ofMillis(250);

  /**
   * OSHI takes a while to load, which a launch is spared. A wake or a new route cuts this short.
   */
  static final Duration FIRST_POLL = Duration.ofSeconds(3);

  /** Uptime is in whole seconds. */
  static final Duration UPTIME_POLL = Duration.ofSeconds(1);

  static final Duration POLL = Duration.ofSeconds(5);
  static final Duration SLOW_POLL = Duration.ofSeconds(20);
  private static final Duration LOOK_UP = Duration.ofSeconds(30);

  /** The tick, uptime and the desktop may each notice one wake, within this time of each other. */
  private static final Duration SAME_WAKE = Duration.ofSeconds(1);

  private record Watcher(
      RouteWatch route, Reading<List<InetAddress>> lookUp, Consumer<MachineChange> listener) {}

  private final Loop loop;
  private final Executor background;
  private final Sensors sensors;
  private final OperatingSystem os;
  private final Reading<Snapshot> snapshots;
  private final Reading<Uptime> uptimes;
  private final List<Watcher> watchers = new ArrayList<>();

  private Moment lastTick;
  private Duration lastPoll;
  private Duration lastUptime;
  private Duration lastLookUp;
  private @Nullable Moment lastWake;
  private @Nullable Snapshot snapshot;
  private @Nullable Uptime uptime;
  private boolean hidden;

  Lookout(Loop loop, Executor background, Sensors sensors, OperatingSystem os) {
    this.os = os;
    this.loop = loop;
    this.background = background;
    this.sensors = sensors;
    snapshots = new Reading<>("the network", loop, background, sensors::snapshot, this::compare);
    uptimes =
        new Reading<>(
            "the uptime",
            loop,
            background,
            () -> new Uptime(sensors.uptime(), loop.elapsed()),
            this::compare);
    lastTick = Moment.of(loop);
    lastPoll = lastTick.elapsed().plus(FIRST_POLL).minus(POLL);
    lastUptime = lastTick.elapsed().plus(FIRST_POLL).minus(UPTIME_POLL);
    lastLookUp = lastTick.elapsed();
  }

  void start() {
    loop.execute(this::tick);
  }

  Cancellable watch(String host, Consumer<MachineChange> listener) {
    var route = new RouteWatch(sensors);
    var cancelled = new AtomicBoolean();
    var watcher =
        new Watcher(
            route,
            new Reading<>(host, loop, background, () -> sensors.resolve(host), route::aimAt),
            change -> {
              if (!cancelled.get()) {
                listener.accept(change);
              }
            });
    loop.execute(
        () -> {
          watchers.add(watcher);
          watcher.lookUp().request();
        });
    return () -> {
      cancelled.set(true);
      loop.execute(() -> watchers.remove(watcher));
    };
  }

  void setHidden(boolean hidden) {
    loop.execute(() -> this.hidden = hidden);
  }

  /** The operating system says that the machine has woken. */
  void wakeAnnounced() {
    loop.execute(() -> woke("The system woke from sleep."));
  }

  private void tick() {
    loop.schedule(TICK, this::tick);
    Moment previous = lastTick;
    lastTick = Moment.of(loop);
    // Routes come first, so that a socket whose address is gone is dropped and not probed.
    watchers.forEach(watcher -> watcher.route().check().ifPresent(c -> routeChanged(watcher, c)));
    lastTick.gapSince(previous, os).ifPresent(this::wokeAfter);
    if (isDue(lastUptime, UPTIME_POLL)) {
      readUptime();
    }
    boolean slow = snapshot != null && (hidden || snapshot.onBattery());
    if (isDue(lastPoll, slow ? SLOW_POLL : POLL)) {
      poll();
    }
    if (isDue(lastLookUp, LOOK_UP)) {
      lookUp();
    }
  }

  private boolean isDue(Duration last, Duration period) {
    return loop.elapsed().minus(last).compareTo(period) >= 0;
  }

  private void poll() {
    lastPoll = loop.elapsed();
    snapshots.request();
  }

  private void readUptime() {
    lastUptime = loop.elapsed();
    uptimes.request();
  }

  private void lookUp() {
    lastLookUp = loop.elapsed();
    watchers.forEach(watcher -> watcher.lookUp().request());
  }

  private void routeChanged(Watcher watcher, MachineChange change) {
    if (change.lostAddresses().isEmpty()) {
      tell(watcher, change);
    } else {
      // Another gateway's socket may use that address too, and the next snapshot stays quiet on it.
      snapshot = snapshot == null ? null : snapshot.without(change.lostAddresses());
      tellAll(change);
    }
    poll();
    lookUp();
  }

  private void compare(Snapshot now) {
    Snapshot before = snapshot;
    snapshot = now;
    if (before != null) {
      Set<InetAddress> sources =
          watchers.stream().flatMap(watcher -> watcher.route().sources()).collect(toSet());
      for (MachineChange change : now.changesSince(before, sources, sensors::holds)) {
        tellAll(change);
        lookUp();
      }
    }
  }

  private void compare(Uptime now) {
    Uptime before = uptime;
    uptime = now;
    if (before != null) {
      now.gapSince(before).ifPresent(this::wokeAfter);
    }
  }

  private void wokeAfter(Duration gap) {
    long seconds = gap.plusMillis(500).toSeconds();
    String length =
        seconds < 120
            ? seconds + " s"
            : gap.toHours() < 2 ? gap.toMinutes() + " min" : gap.toHours() + " h";
    woke("Woke after " + length + ".");
  }

  private void woke(String reason) {
    Moment now = Moment.of(loop);
    if (lastWake == null
        || now.gapSince(lastWake, os).isPresent()
        || isDue(lastWake.elapsed(), SAME_WAKE)) {
      lastWake = now;
      tellAll(MachineChange.of(Kind.WAKE, reason));
      // At once, or the same sleep would be found in it later and told as another.
      readUptime();
      poll();
      lookUp();
    }
  }

  private void tellAll(MachineChange change) {
    watchers.forEach(watcher -> tell(watcher, change));
  }

  private static void tell(Watcher watcher, MachineChange change) {
    try {
      watcher.listener().accept(change);
    } catch (RuntimeException e) {
      LOG.error("A listener failed on a machine change", e);
    }
  }
}
