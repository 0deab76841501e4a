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
import wakeline.link.ProbeTrigger;
import wakeline.link.ProbeTrigger.Kind;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.monitor.ClockSample.Uptime;

/**
 * Holds the monitor's schedule and state. A tick reads only the clocks and the routing table, and
 * an {@link AsyncProbe} runs whatever can block. Any thread may call its non-private methods.
 */
final class MonitorScheduler {
  private static final Logger LOG = LoggerFactory.getLogger(MonitorScheduler.class);

  /** A wake or a change of route is reported within this time. */
  static final Duration TICK = Duration.ofMillis(250);

  /** OSHI is slow to load, so it waits until after the launch, or for a wake or a new route. */
  static final Duration FIRST_POLL_DELAY = Duration.ofSeconds(3);

  /** Uptime is in whole seconds. */
  static final Duration UPTIME_INTERVAL = Duration.ofSeconds(1);

  static final Duration POLL_INTERVAL = Duration.ofSeconds(5);
  static final Duration SLOW_POLL_INTERVAL = Duration.ofSeconds(20);
  private static final Duration LOOKUP_INTERVAL = Duration.ofSeconds(30);

  /** The tick, uptime and the desktop may each notice one wake, within this time of each other. */
  private static final Duration SAME_WAKE = Duration.ofSeconds(1);

  private record Watcher(
      SourceAddressTracker route,
      AsyncProbe<List<InetAddress>> lookUp,
      Consumer<ProbeTrigger> listener) {}

  private final Loop loop;
  private final Executor background;
  private final MachineSensors sensors;
  private final OperatingSystem os;
  private final AsyncProbe<MachineSnapshot> snapshots;
  private final AsyncProbe<Uptime> uptimes;
  private final List<Watcher> watchers = new ArrayList<>();

  private final Publisher<Boolean> onMainsPower = new Publisher<>(false);
  private ClockSample lastTick;
  private Duration lastPoll;
  private Duration lastUptime;
  private Duration lastLookUp;
  private @Nullable ClockSample lastWake;
  private @Nullable MachineSnapshot snapshot;
  private @Nullable Uptime uptime;
  private boolean hidden;

  MonitorScheduler(Loop loop, Executor background, MachineSensors sensors, OperatingSystem os) {
    this.os = os;
    this.loop = loop;
    this.background = background;
    this.sensors = sensors;
    snapshots = new AsyncProbe<>("the network", loop, background, sensors::snapshot, this::compare);
    uptimes =
        new AsyncProbe<>(
            "the uptime",
            loop,
            background,
            () -> new Uptime(sensors.uptime(), loop.elapsed()),
            this::compare);
    lastTick = ClockSample.of(loop);
    lastPoll = lastTick.elapsed().plus(FIRST_POLL_DELAY).minus(POLL_INTERVAL);
    lastUptime = lastTick.elapsed().plus(FIRST_POLL_DELAY).minus(UPTIME_INTERVAL);
    lastLookUp = lastTick.elapsed();
  }

  void start() {
    loop.execute(this::tick);
  }

  Cancellable watch(String host, Consumer<ProbeTrigger> listener) {
    var route = new SourceAddressTracker(sensors);
    var cancelled = new AtomicBoolean();
    var watcher =
        new Watcher(
            route,
            new AsyncProbe<>(
                host, loop, background, () -> sensors.resolve(host), route::setTargets),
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

  Published<Boolean> onMainsPower() {
    return onMainsPower;
  }

  void setHidden(boolean hidden) {
    loop.execute(() -> this.hidden = hidden);
  }

  void onSystemWake() {
    loop.execute(() -> onWake("The system woke from sleep."));
  }

  private void tick() {
    loop.schedule(TICK, this::tick);
    ClockSample previous = lastTick;
    lastTick = ClockSample.of(loop);
    // Routes come first, so that a socket whose address is gone is dropped and not probed.
    watchers.forEach(watcher -> watcher.route().check().ifPresent(c -> onRouteChange(watcher, c)));
    lastTick.gapSince(previous, os).ifPresent(this::onWakeAfter);
    if (isDue(lastUptime, UPTIME_INTERVAL)) {
      readUptime();
    }
    boolean slow = snapshot != null && (hidden || snapshot.onBattery());
    if (isDue(lastPoll, slow ? SLOW_POLL_INTERVAL : POLL_INTERVAL)) {
      poll();
    }
    if (isDue(lastLookUp, LOOKUP_INTERVAL)) {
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

  private void onRouteChange(Watcher watcher, ProbeTrigger change) {
    if (change.lostAddresses().isEmpty()) {
      notifyWatcher(watcher, change);
    } else {
      // Another gateway's socket may use that address too, and the next snapshot will not repeat
      // it.
      snapshot = snapshot == null ? null : snapshot.without(change.lostAddresses());
      notifyWatchers(change);
    }
    poll();
    lookUp();
  }

  private void compare(MachineSnapshot now) {
    MachineSnapshot before = snapshot;
    snapshot = now;
    onMainsPower.set(!now.onBattery());
    if (before != null) {
      Set<InetAddress> sources =
          watchers.stream().flatMap(watcher -> watcher.route().sources()).collect(toSet());
      for (ProbeTrigger change : now.changesSince(before, sources, sensors::holds)) {
        notifyWatchers(change);
        lookUp();
      }
    }
  }

  private void compare(Uptime now) {
    Uptime before = uptime;
    uptime = now;
    if (before != null) {
      now.gapSince(before).ifPresent(this::onWakeAfter);
    }
  }

  private void onWakeAfter(Duration gap) {
    long seconds = gap.plusMillis(500).toSeconds();
    String length =
        seconds < 120
            ? seconds + " s"
            : gap.toHours() < 2 ? gap.toMinutes() + " min" : gap.toHours() + " h";
    onWake("Woke after " + length + ".");
  }

  private void onWake(String reason) {
    ClockSample now = ClockSample.of(loop);
    if (lastWake == null
        || now.gapSince(lastWake, os).isPresent()
        || isDue(lastWake.elapsed(), SAME_WAKE)) {
      lastWake = now;
      notifyWatchers(new ProbeTrigger(Kind.WAKE, reason));
      // Uptime is read at once, or a later reading would report the same sleep again.
      readUptime();
      poll();
      lookUp();
    }
  }

  private void notifyWatchers(ProbeTrigger change) {
    watchers.forEach(watcher -> notifyWatcher(watcher, change));
  }

  private static void notifyWatcher(Watcher watcher, ProbeTrigger change) {
    try {
      watcher.listener().accept(change);
    } catch (RuntimeException e) {
      LOG.error("A listener failed on a machine change", e);
    }
  }
}
