package wakeline.health;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.health.HealthEvent.Kind;
import wakeline.link.LinkStatus;
import wakeline.loop.Cancellable;
import wakeline.loop.FakeLoop;
import wakeline.loop.Publisher;
import wakeline.net.ConnectFailure;
import wakeline.store.StoreResult;

/** The service, in fake time. */
class HealthMonitorTest implements HealthStore {
  private static final LinkStatus UP =
      new LinkStatus(LinkStatus.State.CONNECTED, 1, null, null, null);

  private final FakeLoop loop = new FakeLoop();
  private final Instant began = loop.wall();
  private final Publisher<LinkStatus> link = new Publisher<>(UP);
  private final List<Alarm> announced = new ArrayList<>();
  private final List<HealthEvent> traces = new ArrayList<>();
  private final List<HealthEvent> dropped = new ArrayList<>();
  private final Map<List<?>, UptimePeriod> savedUptime = new HashMap<>();
  private Stored stored = Stored.NOTHING;
  private Executor background = loop;
  private Supplier<HealthReport> gateway = () -> report(HealthLevel.RUNNING);
  private boolean unreadable;
  private int checks;
  private HealthMonitor health;

  @BeforeEach
  void create() {
    HealthSource source =
        () -> {
          checks++;
          return gateway.get();
        };
    health = new HealthMonitor(loop, task -> background.execute(task), source, link, this);
    health.onAnnouncement(announced::add);
  }

  @Test
  void pollsSlowlyUnlessWatched() {
    start();
    loop.advance(ofMinutes(10));
    assertThat(checks).isEqualTo(11);

    Cancellable watching = health.watch();
    loop.advance(ofSeconds(21));
    assertThat(checks).isEqualTo(16);

    watching.cancel();
    loop.advance(ofSeconds(30));
    assertThat(checks).isEqualTo(17);

    health.close();
    loop.settle();
    assertThat(loop.pendingTasks()).isZero();
    assertThat(announced).isEmpty();
  }

  @Test
  void aBriefOutageCostsNoPollAndALongerOneCostsTwo() {
    var down =
        new LinkStatus(LinkStatus.State.RECONNECTING, 0, null, ConnectFailure.NO_ANSWER, null);
    start();
    link.set(new LinkStatus(LinkStatus.State.CONNECTED, 2, null, null, null));
    loop.advance(ofSeconds(2));
    link.set(down);
    loop.advance(ofSeconds(2));
    link.set(UP);
    loop.advance(ofSeconds(10));
    assertThat(checks).isOne();

    link.set(down);
    loop.advance(ofSeconds(5));
    assertThat(checks).isEqualTo(2);
    link.set(UP);
    loop.settle();
    assertThat(checks).isEqualTo(3);
  }

  @Test
  void aHistoryThatCannotBeReadSaysSoAndIsReadLater() {
    var crash = HealthEvent.of("crash", HealthEvent.Kind.CRASH, began, "It crashed.");
    stored = new Stored(List.of(crash), List.of(), Optional.of(began), true);
    unreadable = true;
    start();
    assertThat(level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(health.history().get())
        .singleElement()
        .matches(it -> it.text().startsWith("The file is locked."));

    unreadable = false;
    loop.advance(ofMinutes(2));

    assertThat(health.history().get()).containsExactly(crash);
    assertThat(health.shouldRun().get()).isTrue();
  }

  @Test
  void aLaunchWaitsForItsFirstDial() {
    link.set(LinkStatus.STARTING);
    start();
    health.watch();
    loop.advance(ofSeconds(2));
    assertThat(health.report().get()).isEmpty();

    link.set(UP);
    loop.settle();
    assertThat(level()).isEqualTo(HealthLevel.RUNNING);
  }

  @Test
  void blindnessIsAnnouncedOnceItLastsAndThenAgainAndAgain() {
    gateway = () -> HealthReport.blind(loop.wall(), "Permission was denied.", "");
    start();
    assertThat(health.alarms().get()).hasSize(1);
    loop.advance(ofSeconds(59));
    assertThat(announced).isEmpty();

    loop.advance(ofMinutes(31));
    assertThat(announced).hasSize(3).allMatch(it -> it.text().equals("Permission was denied."));

    gateway = () -> report(HealthLevel.RUNNING);
    loop.advance(ofHours(1));
    assertThat(health.alarms().get()).isEmpty();
    assertThat(health.history().get())
        .extracting(HealthEvent::kind, HealthEvent::at, HealthEvent::until)
        .containsExactly(tuple(Kind.BLIND, began, Optional.of(began.plus(ofMinutes(32)))));
  }

  @Test
  void aLinkThatIsDownIsNeverGreenAndStaysAboveOtherFindings() {
    start();
    health.contribute("cron", List.of(row(Component.SCHEDULER, HealthLevel.DEGRADED)));
    loop.settle();
    assertThat(level()).isEqualTo(HealthLevel.DEGRADED);

    link.set(
        new LinkStatus(
            LinkStatus.State.RECONNECTING, 0, null, ConnectFailure.network("No VPN."), null));
    loop.settle();
    assertThat(level()).isEqualTo(HealthLevel.UNKNOWN);
    assertThat(health.alarms().get())
        .extracting(Alarm::text)
        .containsExactly("No VPN.", "DEGRADED");

    link.set(UP);
    health.contribute("cron", List.of());
    loop.settle();
    assertThat(level()).isEqualTo(HealthLevel.RUNNING);
  }

  @Test
  void aStopIsAnAlarmOnlyForAGatewayThatShouldBeRunning() {
    gateway = () -> report(HealthLevel.STOPPED);
    start();
    loop.advance(ofHours(2));
    assertThat(announced).isEmpty();

    health.markShouldRun(true);
    loop.advance(ofMinutes(2));
    assertThat(announced).extracting(Alarm::level).containsExactly(HealthLevel.STOPPED);
  }

  @Test
  void aSchedulerThatRunsApartFromAStoppedGatewayRaisesItsOwnAlarm() {
    gateway =
        () -> report(HealthLevel.STOPPED).with(row(Component.SCHEDULER, HealthLevel.DEGRADED));
    start();
    loop.advance(ofMinutes(2));
    assertThat(announced).extracting(Alarm::component).containsExactly(Component.SCHEDULER);
  }

  @Test
  void aRestartIsAnAlarmOnlyIfNobodyCatchesIt() {
    gateway = () -> report(HealthLevel.RESTARTING);
    start();
    loop.advance(ofSeconds(119));
    assertThat(announced).isEmpty();

    loop.advance(ofSeconds(1));
    assertThat(announced)
        .extracting(Alarm::title)
        .containsExactly("Nothing has restarted the gateway service");
  }

  @Test
  void aKillWhileTheAppWasClosedIsToldOnceWithItsTimeAndKeepsItsStacks() {
    Instant closedAt = began.minus(ofHours(9));
    stored = new Stored(List.of(), List.of(), Optional.of(closedAt), false);
    traces.add(
        HealthEvent.kill("k", WatchdogKind.LOOP, began.minus(ofHours(3)), "Killed.", "stacks"));
    start();
    traces.set(0, HealthEvent.of("k", Kind.CRASH, began, "The dump has been rotated away."));
    loop.advance(ofHours(2));

    assertThat(announced)
        .extracting(Alarm::title)
        .containsExactly("A watchdog killed the gateway service 3 h ago");
    assertThat(health.history().get())
        .extracting(HealthEvent::kind, HealthEvent::at, HealthEvent::details)
        .containsExactly(
            tuple(Kind.WATCHDOG_KILL, began.minus(ofHours(3)), "stacks"),
            tuple(Kind.BLIND, closedAt, ""));
  }

  @Test
  void aWakeWithdrawsTheReportAndDiscardsACheckFromBeforeTheSleep() {
    start();
    List<Runnable> held = new ArrayList<>();
    background = held::add;
    loop.advance(ofSeconds(61));

    loop.jumpWall(ofHours(8));
    health.onWake();
    loop.settle();
    held.removeFirst().run();
    loop.advance(ofSeconds(1));
    assertThat(health.report().get()).isEmpty();

    held.removeFirst().run();
    loop.settle();
    assertThat(level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(health.history().get())
        .extracting(HealthEvent::text)
        .containsExactly("This computer was asleep.");
  }

  @Test
  void uptimeIsSavedAndLeavesOutWhatWasNotSeen() {
    start();
    loop.advance(ofSeconds(90));
    gateway = () -> report(HealthLevel.CRASHED);
    loop.advance(ofMinutes(2));
    gateway = () -> HealthReport.blind(loop.wall(), "Permission was denied.", "");
    loop.advance(ofMinutes(5));

    assertThat(health.uptime().get())
        .containsExactlyInAnyOrder(
            period(Component.GATEWAY_LOOP, true, 0, 2),
            period(Component.GATEWAY_LOOP, false, 2, 4),
            period(Component.LINK, true, 0, 8))
        .containsExactlyInAnyOrderElementsOf(savedUptime.values());
  }

  @Test
  void neitherAShortSleepNorTheTimeBetweenTwoRunsCountsAsUp() {
    UptimePeriod earlier = period(Component.LINK, true, -9, -1);
    stored = new Stored(List.of(), List.of(earlier), Optional.of(earlier.until()), false);
    start();
    loop.advance(ofMinutes(1));
    loop.jumpWall(ofMinutes(2));
    health.onWake();
    loop.advance(ofSeconds(2));

    assertThat(health.uptime().get())
        .filteredOn(it -> it.component() == Component.LINK)
        .hasSize(3)
        .startsWith(earlier, period(Component.LINK, true, 0, 1));
  }

  @Test
  void aGatewayServiceThatWasNeverStartedIsNotDown() {
    gateway = () -> report(HealthLevel.STOPPED).with(ProcessInfo.NEVER_STARTED);
    start();
    loop.advance(ofMinutes(3));

    assertThat(health.uptime().get()).containsExactly(period(Component.LINK, true, 0, 3));
  }

  @Test
  void roundTripsAreSampledWithEachWakeAndEachNewSocket() {
    start();
    for (int millis : List.of(40, 41, 42)) {
      link.set(
          new LinkStatus(LinkStatus.State.CONNECTED, 1, Duration.ofMillis(millis), null, null));
      loop.advance(ofSeconds(6));
    }
    health.onWake();
    link.set(new LinkStatus(LinkStatus.State.CONNECTED, 2, null, null, null));
    loop.settle();

    RoundTripHistory history = health.roundTrips().get();
    assertThat(history.samples())
        .extracting(it -> it.roundTrip().toMillis())
        .containsExactly(40L, 42L);
    assertThat(history.markers())
        .extracting(RoundTripHistory.Marker::kind)
        .containsExactly(RoundTripHistory.Kind.WAKE, RoundTripHistory.Kind.RECONNECT);
  }

  private UptimePeriod period(Component component, boolean up, int fromMinute, int untilMinute) {
    return new UptimePeriod(
        component, up, began.plus(ofMinutes(fromMinute)), began.plus(ofMinutes(untilMinute)));
  }

  @Test
  void aSourceThatHangsOrThrowsIsBlind() {
    start();
    List<Runnable> held = new ArrayList<>();
    background = held::add;
    loop.advance(ofSeconds(150));
    assertThat(level()).isEqualTo(HealthLevel.UNKNOWN);

    background = loop;
    gateway = () -> List.<HealthReport>of().getFirst();
    held.removeFirst().run();
    loop.advance(ofSeconds(1));
    assertThat(health.alarms().get().getFirst().text()).contains("failed");
  }

  @Test
  void aFloodOfOneKindPushesOutOnlyItsOwnOldest() {
    traces.add(HealthEvent.of("crash", Kind.CRASH, Instant.EPOCH, ""));
    traces.add(HealthEvent.of("first", Kind.BOOT, Instant.EPOCH, ""));
    start();
    IntStream.range(0, 300).forEach(i -> traces.add(HealthEvent.of("" + i, Kind.BOOT, began, "")));
    loop.advance(ofMinutes(3));

    assertThat(health.history().get()).hasSize(201).extracting(HealthEvent::key).contains("crash");
    assertThat(dropped).extracting(HealthEvent::key).containsExactly("first");
  }

  @Override
  public void load(Consumer<StoreResult<Stored>> loaded) {
    loaded.accept(
        unreadable
            ? new StoreResult.Failed<>("The file is locked.")
            : new StoreResult.Ok<>(stored));
  }

  @Override
  public void record(Instant checkedAt, List<HealthEvent> changed, List<HealthEvent> gone) {
    dropped.addAll(gone);
  }

  @Override
  public void recordUptime(List<UptimePeriod> changed, Instant keepFrom) {
    changed.forEach(it -> savedUptime.put(List.of(it.component(), it.from()), it));
  }

  @Override
  public void markShouldRun(boolean shouldRun) {}

  @Test
  void aStopDuringOurOwnRestartIsShownAsThatRestart() {
    gateway = () -> report(HealthLevel.STOPPED);
    start();

    health.markRestarting(true);
    loop.settle();
    assertThat(level()).isEqualTo(HealthLevel.RESTARTING);

    health.markRestarting(false);
    loop.settle();
    assertThat(level()).isEqualTo(HealthLevel.STOPPED);
  }

  private void start() {
    health.start();
    loop.settle();
  }

  private HealthLevel level() {
    return health.report().get().orElseThrow().report().level();
  }

  private HealthReport report(HealthLevel level) {
    ProcessInfo process = ProcessInfo.ended(Optional.of(began), false, OptionalInt.empty());
    return new HealthReport(
        loop.wall(), List.of(row(Component.GATEWAY_LOOP, level)), List.of(), process, traces);
  }

  private static ComponentStatus row(Component component, HealthLevel level) {
    return new ComponentStatus(component, level, level.name(), List.of(), "");
  }
}
