package wakeline.health;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.link.LinkStatus;
import wakeline.loop.Cancellable;
import wakeline.loop.Clock;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

/**
 * Polls one connection's health source, and publishes the report, the history and the alarms. Any
 * thread may call it; its state lives on the core loop.
 */
public final class HealthMonitor {
  /** The first poll waits this long for the first dial, so that a launch does not begin blind. */
  private static final Duration FIRST_DIAL_TIMEOUT = Duration.ofSeconds(10);

  /** A link that is back within this time has had a network fault, which says nothing new. */
  private static final Duration BRIEF_OUTAGE = Duration.ofSeconds(3);

  private final Loop loop;
  private final Published<LinkStatus> link;
  private final HealthStore store;
  private final HealthPoller poller;
  private final TrendRecorder trends;
  private final AlarmState alarms = new AlarmState();
  private final Publisher<Optional<TimedReport>> published = new Publisher<>(Optional.empty());
  private final Publisher<List<HealthEvent>> history = new Publisher<>(List.of());
  private final Publisher<List<Alarm>> activeAlarms = new Publisher<>(List.of());
  private final Publisher<Boolean> shouldRun = new Publisher<>(false);
  private final List<Consumer<Alarm>> listeners = new CopyOnWriteArrayList<>();
  private final Map<String, List<ComponentStatus>> contributions = new LinkedHashMap<>();
  private Optional<TimedReport> latest = Optional.empty();
  private HealthHistory recorded = HealthHistory.resume(List.of(), Optional.empty());

  /** This is shown above the history until the stored one has been read. Each poll tries again. */
  private Optional<HealthEvent> loadFailure = Optional.empty();

  private LinkStatus linkStatus = LinkStatus.STARTING;
  private Cancellable linkSubscription = Cancellable.NONE;
  private boolean restarting;

  /** This is present while the link has been down only briefly. */
  private Optional<Cancellable> outageTimer = Optional.empty();

  /**
   * A report with the moment that it was read.
   *
   * @param at by our clock. Add the time since then to each age in the report.
   */
  public record TimedReport(HealthReport report, Instant at) {

    /** Returns the server's clock at a later moment of ours. */
    public Instant serverTime(Instant now) {
      return report.serverTime().plus(Duration.between(at, now));
    }
  }

  public HealthMonitor(
      Loop loop,
      Executor background,
      HealthSource source,
      Published<LinkStatus> link,
      HealthStore store) {
    this.loop = loop;
    this.link = link;
    this.store = store;
    trends = new TrendRecorder(store);
    poller = new HealthPoller(loop, background, source, this::onReport);
  }

  public void start() {
    store.load(result -> loop.execute(() -> startPolling(result)));
  }

  public void close() {
    loop.execute(
        () -> {
          poller.close();
          linkSubscription.cancel();
          outageTimer.ifPresent(Cancellable::cancel);
          listeners.clear();
        });
  }

  /** The report is empty until the first poll has ended, and again from a wake until the next. */
  public Published<Optional<TimedReport>> report() {
    return published;
  }

  /** The newest event comes first. */
  public Published<List<HealthEvent>> history() {
    return history;
  }

  /** Returns when the connection and the gateway service were up and down in the last week. */
  public Published<List<UptimePeriod>> uptime() {
    return trends.uptime();
  }

  public Published<RoundTripHistory> roundTrips() {
    return trends.roundTrips();
  }

  /** Returns the active alarms, a blind one first. */
  public Published<List<Alarm>> alarms() {
    return activeAlarms;
  }

  /**
   * Notifies the listener, on the core loop, of each alarm that has lasted, and again while it
   * stays active. A kill or a crash that was over before we polled is reported once.
   */
  public Cancellable onAnnouncement(Consumer<Alarm> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Returns what is wrong in one report, without waiting to see whether it lasts. */
  public static List<Alarm> alarmsIn(HealthReport report, boolean shouldRun, Clock clock) {
    var state = new AlarmState();
    state.update(report, shouldRun, clock);
    return state.alarms();
  }

  /** Announces an alarm from another source, once. */
  public void raise(Alarm alarm) {
    loop.execute(() -> announce(alarm));
  }

  /** Returns whether a stopped gateway raises an alarm. */
  public Published<Boolean> shouldRun() {
    return shouldRun;
  }

  public void markShouldRun(boolean mark) {
    store.markShouldRun(mark);
    loop.execute(
        () -> {
          shouldRun.set(mark);
          publish();
        });
  }

  /** A restart stops the gateway as a person would, so only its sender can tell the two apart. */
  public void markRestarting(boolean mark) {
    loop.execute(
        () -> {
          if (restarting != mark) {
            restarting = mark;
            publish();
          }
        });
  }

  /** Polls now, and often until it is cancelled. A view calls this while it shows the report. */
  public Cancellable watch() {
    var watcher = new Object();
    loop.execute(() -> poller.addWatcher(watcher));
    return () -> loop.execute(() -> poller.removeWatcher(watcher));
  }

  public void refresh() {
    loop.execute(poller::pollSoon);
  }

  /** Withdraws the report, which may be hours old after a sleep, and polls again. */
  public void onWake() {
    loop.execute(
        () -> {
          latest = Optional.empty();
          published.set(latest);
          trends.onWake(loop.wall());
          poller.discardAndPoll();
        });
  }

  /** Adds another source's statuses to every report, in place of those that it gave before. */
  public void contribute(String contributor, List<ComponentStatus> statuses) {
    loop.execute(
        () -> {
          contributions.put(contributor, List.copyOf(statuses));
          publish();
        });
  }

  private void onLoaded(StoreResult<HealthStore.Stored> result) {
    switch (result) {
      case StoreResult.Ok(HealthStore.Stored stored) -> {
        loadFailure = Optional.empty();
        recorded =
            recorded.checkedAt().isEmpty()
                ? HealthHistory.resume(stored.events(), stored.checkedAt())
                : recorded.withEarlier(stored.events());
        trends.onLoaded(stored.uptime(), loop.wall());
        // After a failed load, the user may have set the mark meanwhile.
        shouldRun.set(shouldRun.get() || stored.shouldRun());
      }
      case StoreResult.Failed(String reason) -> {
        String text =
            reason
                + " Earlier events are missing here, and a stopped gateway service may raise no alarm. Wakeline keeps trying.";
        loadFailure =
            Optional.of(HealthEvent.of("load-failure", HealthEvent.Kind.BLIND, loop.wall(), text));
      }
    }
    publishHistory();
  }

  private void publishHistory() {
    history.set(Stream.concat(loadFailure.stream(), recorded.events().stream()).toList());
  }

  private void startPolling(StoreResult<HealthStore.Stored> stored) {
    onLoaded(stored);
    boolean dialling = link.get().state() == LinkStatus.State.CONNECTING;
    if (poller.start(dialling ? FIRST_DIAL_TIMEOUT : Duration.ZERO)) {
      linkSubscription = link.subscribe(_ -> loop.execute(this::onLinkChanged));
      linkStatus = link.get();
    }
  }

  private void onLinkChanged() {
    LinkStatus before = linkStatus;
    linkStatus = link.get();
    trends.onLink(linkStatus, loop.wall());
    if (linkStatus.state() != before.state() || linkStatus.generation() != before.generation()) {
      pollUnlessOutageIsBrief(before.state() == LinkStatus.State.CONNECTED);
    }
    publish();
  }

  private void pollUnlessOutageIsBrief(boolean wasConnected) {
    if (linkStatus.state() == LinkStatus.State.CONNECTED) {
      boolean brief = wasConnected || outageTimer.isPresent();
      outageTimer.ifPresent(Cancellable::cancel);
      outageTimer = Optional.empty();
      boolean reportHolds =
          latest.filter(it -> !it.report().status(Component.LINK).isBlind()).isPresent();
      if (!brief || !reportHolds || poller.isChecking()) {
        poller.pollSoon();
      }
    } else if (wasConnected) {
      outageTimer = Optional.of(loop.schedule(BRIEF_OUTAGE, this::onLongOutage));
    } else if (outageTimer.isEmpty()) {
      poller.pollSoon();
    }
  }

  private void onLongOutage() {
    outageTimer = Optional.empty();
    poller.pollSoon();
  }

  private void onReport(HealthReport report) {
    Instant now = loop.wall();
    HealthHistory before = recorded;
    recorded = before.after(report, now);
    Set<HealthEvent> known = Set.copyOf(before.events());
    Set<String> kept = keys(recorded);
    List<HealthEvent> changed =
        recorded.events().stream().filter(event -> !known.contains(event)).toList();
    store.record(now, changed, known.stream().filter(it -> !kept.contains(it.key())).toList());
    trends.onCheck(report, linkStatus, now);
    publishHistory();
    if (loadFailure.isPresent()) {
      store.load(result -> loop.execute(() -> onLoaded(result)));
    }
    latest = Optional.of(new TimedReport(report, now));
    publish();
    boolean gatewayIsBack = !report.gateway().level().isWorseThan(HealthLevel.DEGRADED);
    if (before.checkedAt().isPresent() && gatewayIsBack) {
      Set<String> knownKeys = keys(before);
      changed.stream()
          .filter(it -> it.isFailure() && !knownKeys.contains(it.key()))
          .findFirst()
          .ifPresent(failure -> announce(AlarmState.missed(failure, report, now)));
    }
  }

  private static Set<String> keys(HealthHistory recorded) {
    return recorded.events().stream().map(HealthEvent::key).collect(Collectors.toSet());
  }

  private void publish() {
    if (latest.isEmpty()) {
      return;
    }
    List<ComponentStatus> others = contributions.values().stream().flatMap(List::stream).toList();
    HealthReport report = LinkHealth.applyTo(latest.get().report(), linkStatus).and(others);
    List<Alarm> due = alarms.update(report, shouldRun.get(), loop);
    published.set(Optional.of(new TimedReport(shown(report), latest.get().at())));
    activeAlarms.set(alarms.alarms());
    due.forEach(this::announce);
  }

  private HealthReport shown(HealthReport report) {
    if (!restarting || report.gateway().level() != HealthLevel.STOPPED) {
      return report;
    }
    String summary = "The gateway service is down, and Wakeline is restarting it.";
    var gateway = new ComponentStatus(Component.GATEWAY_LOOP, HealthLevel.RESTARTING, summary);
    return report.with(gateway.withEvidence(report.gateway().evidence())).with(ProcessInfo.UNKNOWN);
  }

  private void announce(Alarm alarm) {
    listeners.forEach(listener -> listener.accept(alarm));
  }
}
