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
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.Commit;

/**
 * One connection's health: it polls a source, and publishes the report, the history and the alarms.
 * Any thread may call it; its state lives on the core loop.
 */
public final class Health {
  /** How long the first look waits for the first dial, so that a launch does not begin blind. */
  private static final Duration FIRST_DIAL = Duration.ofSeconds(10);

  private final Loop loop;
  private final Published<LinkStatus> link;
  private final HealthStore store;
  private final Poller poller;
  private final Publisher<Optional<Look>> look = new Publisher<>(Optional.empty());
  private final Publisher<List<HealthEvent>> history = new Publisher<>(List.of());
  private final Publisher<List<Alarm>> up = new Publisher<>(List.of());
  private final Publisher<Boolean> shouldRun = new Publisher<>(false);
  private final List<Consumer<Alarm>> listeners = new CopyOnWriteArrayList<>();
  private final Map<String, List<Row>> findings = new LinkedHashMap<>();
  private Optional<Look> read = Optional.empty();
  private Chronicle chronicle = Chronicle.resume(List.of(), Optional.empty());

  /** Heads the history until the stored one has been read. Each look brings another try. */
  private Optional<HealthEvent> loadFailure = Optional.empty();

  private Alarms alarms = Alarms.NONE;
  private LinkStatus linkSeen = LinkStatus.STARTING;
  private Cancellable linkWatch = () -> {};
  private boolean restarting;

  /**
   * A report with the moment that it was read.
   *
   * @param at by our clock. Add the time since then to each age in the report.
   */
  public record Look(Report report, Instant at) {

    /** The server's clock at a later moment of ours. */
    public Instant serverTime(Instant now) {
      return report.serverTime().plus(Duration.between(at, now));
    }
  }

  public Health(
      Loop loop,
      Executor background,
      HealthSource source,
      Published<LinkStatus> link,
      HealthStore store) {
    this.loop = loop;
    this.link = link;
    this.store = store;
    poller = new Poller(loop, background, source, this::arrive);
  }

  /** Loads the history, and starts to look. */
  public void start() {
    store.load(
        commit ->
            loop.execute(
                () -> {
                  loaded(commit);
                  startLooking();
                }));
  }

  public void close() {
    loop.execute(
        () -> {
          poller.close();
          linkWatch.cancel();
          listeners.clear();
        });
  }

  /** Empty until the first look has ended, and again from a wake until the next. */
  public Published<Optional<Look>> look() {
    return look;
  }

  /** Newest first. */
  public Published<List<HealthEvent>> history() {
    return history;
  }

  /** The alarms that are up, blindness first. */
  public Published<List<Alarm>> alarms() {
    return up;
  }

  /**
   * Tells, on the core loop, of each alarm that has lasted, and again while it stays up. A kill or
   * a crash that was over before we looked is told once.
   */
  public Cancellable onAnnouncement(Consumer<Alarm> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Announces, once, an alarm that another witness has raised. */
  public void raise(Alarm alarm) {
    loop.execute(() -> announce(alarm));
  }

  /** Whether a stopped gateway is an alarm. */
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

  /** Looks now, and often until cancelled: for as long as somebody has the report in view. */
  public Cancellable watch() {
    var watcher = new Object();
    loop.execute(() -> poller.add(watcher));
    return () -> loop.execute(() -> poller.remove(watcher));
  }

  public void refresh() {
    loop.execute(poller::lookSoon);
  }

  /** Withdraws the report, which may be hours old after a sleep, and looks again. */
  public void woke() {
    loop.execute(
        () -> {
          read = Optional.empty();
          look.set(read);
          poller.lookAfresh();
        });
  }

  /** Joins another witness's rows to every report, in place of what it gave before. */
  public void contribute(String witness, List<Row> rows) {
    loop.execute(
        () -> {
          findings.put(witness, List.copyOf(rows));
          publish();
        });
  }

  private void loaded(Commit<HealthStore.Stored> commit) {
    switch (commit) {
      case Commit.Done(HealthStore.Stored stored) -> {
        loadFailure = Optional.empty();
        chronicle =
            chronicle.lookedAt().isEmpty()
                ? Chronicle.resume(stored.events(), stored.lookedAt())
                : chronicle.withEarlier(stored.events());
        // After a failed load, the user may have set the mark meanwhile.
        shouldRun.set(shouldRun.get() || stored.shouldRun());
      }
      case Commit.Failed(String reason) ->
          loadFailure =
              Optional.of(
                  HealthEvent.of(
                      "load-failure",
                      HealthEvent.Kind.BLIND,
                      loop.wall(),
                      reason
                          + " Earlier events are missing here, and a stopped gateway may raise no alarm. Wakeline keeps trying."));
    }
    publishHistory();
  }

  private void publishHistory() {
    history.set(Stream.concat(loadFailure.stream(), chronicle.events().stream()).toList());
  }

  private void startLooking() {
    if (poller.start(
        link.get().state() == LinkStatus.State.CONNECTING ? FIRST_DIAL : Duration.ZERO)) {
      linkWatch = link.subscribe(_ -> loop.execute(this::linkChanged));
      linkSeen = link.get();
    }
  }

  private void linkChanged() {
    LinkStatus before = linkSeen;
    linkSeen = link.get();
    if (linkSeen.state() != before.state() || linkSeen.generation() != before.generation()) {
      poller.lookSoon();
    }
    publish();
  }

  private void arrive(Report report) {
    Instant now = loop.wall();
    Chronicle before = chronicle;
    chronicle = before.after(report, now);
    Set<HealthEvent> known = Set.copyOf(before.events());
    Set<String> kept = keys(chronicle);
    List<HealthEvent> changed =
        chronicle.events().stream().filter(event -> !known.contains(event)).toList();
    store.record(now, changed, known.stream().filter(it -> !kept.contains(it.key())).toList());
    publishHistory();
    if (loadFailure.isPresent()) {
      store.load(commit -> loop.execute(() -> loaded(commit)));
    }
    read = Optional.of(new Look(report, now));
    publish();
    if (before.lookedAt().isPresent()) {
      Set<String> told = keys(before);
      List<HealthEvent> news = changed.stream().filter(it -> !told.contains(it.key())).toList();
      Alarms.missed(news, report, now).ifPresent(this::announce);
    }
  }

  private static Set<String> keys(Chronicle chronicle) {
    return chronicle.events().stream().map(HealthEvent::key).collect(Collectors.toSet());
  }

  private void publish() {
    read.ifPresent(
        last -> {
          List<Row> others = findings.values().stream().flatMap(List::stream).toList();
          Report report = LinkRows.over(last.report(), linkSeen).and(others);
          Alarms.Step step = alarms.after(report, shouldRun.get(), loop);
          alarms = step.alarms();
          look.set(Optional.of(new Look(restarting ? duringRestart(report) : report, last.at())));
          up.set(alarms.up());
          step.announce().forEach(this::announce);
        });
  }

  private static Report duringRestart(Report report) {
    Row gateway = report.row(Part.GATEWAY_LOOP);
    if (gateway.verdict() != Verdict.STOPPED) {
      return report;
    }
    String summary = "The gateway is down, and Wakeline is restarting it.";
    return report
        .with(new Row(gateway.part(), Verdict.RESTARTING, summary, gateway.evidence(), ""))
        .with(Life.UNKNOWN);
  }

  private void announce(Alarm alarm) {
    listeners.forEach(listener -> listener.accept(alarm));
  }
}
