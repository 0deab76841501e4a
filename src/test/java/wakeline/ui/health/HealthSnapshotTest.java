package wakeline.ui.health;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.Test;
import wakeline.health.Alarm;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthMonitor;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.UptimePeriod;
import wakeline.health.WatchdogKind;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.ui.health.HistoryViewModel.Mark;
import wakeline.ui.health.HistoryViewModel.Range;
import wakeline.ui.health.UptimeChart.State;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.Tone;

/** What the pane says of a report. The server's clock is five hours ahead of ours. */
class HealthSnapshotTest {
  private static final Instant OURS = Instant.parse("2026-06-08T09:00:00Z");
  private static final Instant SERVERS = OURS.plus(ofHours(5));

  private final List<ComponentStatus> rows = new ArrayList<>();
  private final List<Alarm> alarms = new ArrayList<>();
  private final List<HealthEvent> history = new ArrayList<>();
  private ProcessInfo process = ProcessInfo.UNKNOWN;
  private int waitingJobs;

  @Test
  void aStopShowsItsLengthAndIsTroubleOnlyIfItShouldBeRunning() {
    rows.add(
        new ComponentStatus(
            Component.GATEWAY_LOOP, HealthLevel.STOPPED, "It was asked to stop.", List.of(), ""));
    process = ProcessInfo.ended(Optional.of(SERVERS.minus(ofHours(50))), true, OptionalInt.of(1));
    assertThat(Answer.of(snapshot(Duration.ZERO)).get(1).badge().text())
        .isEqualTo("Stopped for 2 d 2 h");
    assertThat(Headline.of(snapshot(Duration.ZERO)).tone()).isEqualTo(Tone.INFO);

    alarms.add(
        new Alarm(
            Component.GATEWAY_LOOP, HealthLevel.STOPPED, "It should run", "", "Start it.", OURS));
    assertThat(Headline.of(snapshot(Duration.ZERO)).tone()).isEqualTo(Tone.BAD);
    assertThat(Answer.of(snapshot(Duration.ZERO)).getLast().text())
        .isEqualTo("It should run. Start it.");
  }

  @Test
  void aChatServerAloneIsNoFault() {
    addChat();
    rows.add(new ComponentStatus(Component.GATEWAY_LOOP, HealthLevel.STOPPED, "None."));
    rows.add(new ComponentStatus(Component.SCHEDULER, HealthLevel.STOPPED, "None."));
    process = ProcessInfo.NEVER_STARTED;
    HealthSnapshot snapshot = snapshot(Duration.ZERO);

    assertThat(Headline.of(snapshot))
        .extracting(Badge::text, Badge::tone)
        .containsExactly("Chat works. No gateway service is set up.", Tone.GOOD);
    assertThat(Answer.of(snapshot))
        .extracting(it -> it.badge().text())
        .containsExactly("Yes", "Not set up", "Only for bots and jobs");
    assertThat(ComponentRow.of(snapshot))
        .noneMatch(row -> row.needsAttention() || row.badge().text().equals("Stopped"));
    assertThat(UptimeChart.of(List.of(), snapshot, Range.DAY).strips())
        .extracting(UptimeChart.Strip::component)
        .containsExactly(Component.LINK);
  }

  @Test
  void aJobWithNothingToRunItIsToldBeforeARunIsMissed() {
    addChat();
    rows.add(
        new ComponentStatus(
            Component.GATEWAY_LOOP, HealthLevel.STOPPED, "None.", List.of(), "Start it."));
    process = ProcessInfo.NEVER_STARTED;
    waitingJobs = 2;
    HealthSnapshot snapshot = snapshot(Duration.ZERO);

    assertThat(Headline.of(snapshot))
        .extracting(Badge::text, Badge::tone)
        .containsExactly(
            "Chat works. No gateway service is set up. Your jobs do not run.", Tone.WARN);
    assertThat(Answer.of(snapshot).getLast().text())
        .isEqualTo("You have 2 scheduled jobs that will not run. Start it.");
  }

  @Test
  void aServiceThatCannotBeReadIsUnknownThoughChatWorks() {
    addChat();
    rows.add(ComponentStatus.blind(Component.GATEWAY_LOOP, "No record.", "Check the folder."));

    assertThat(Headline.of(snapshot(Duration.ZERO)))
        .extracting(Badge::text, Badge::tone)
        .containsExactly("Chat works. The state of the gateway service is unknown.", Tone.WARN);
  }

  @Test
  void aLostConnectionIsTheOneThingToDo() {
    rows.add(ComponentStatus.blind(Component.LINK, "The token was refused.", "Sign in again."));
    rows.add(ComponentStatus.blind(Component.CHAT_BACKEND, "No answer.", ""));
    rows.add(ComponentStatus.blind(Component.GATEWAY_LOOP, "No answer.", "Check the server."));
    alarms.add(new Alarm(Component.GATEWAY_LOOP, HealthLevel.UNKNOWN, "Blind", "", "Look.", OURS));

    assertThat(Answer.of(snapshot(Duration.ZERO)))
        .extracting(it -> it.badge().text(), Answer::text)
        .containsExactly(
            tuple("Not connected", "The token was refused."),
            tuple("Unknown", "No answer."),
            tuple("Yes", "Sign in again."));
  }

  @Test
  void theStripShowsAnyDowntimeAndACrashBetweenChecksAndLeavesTheRestUnknown() {
    history.add(HealthEvent.of("c", HealthEvent.Kind.CRASH, SERVERS.minus(ofMinutes(50)), ""));
    List<UptimePeriod> periods =
        List.of(
            servicePeriod(true, 62, 20), servicePeriod(false, 20, 19), servicePeriod(true, 19, 0));

    UptimeChart.Strip day =
        UptimeChart.of(periods, snapshot(Duration.ZERO), Range.DAY).strips().getLast();
    UptimeChart.Strip week =
        UptimeChart.of(periods, snapshot(Duration.ZERO), Range.WEEK).strips().getLast();

    assertThat(day.slots())
        .extracting(UptimeChart.Slot::state)
        .endsWith(State.UNKNOWN, State.UNKNOWN, State.DOWN, State.UP, State.DOWN, State.UP);
    assertThat(day.summary()).isEqualTo("Up 1 h 1 min · Down 1 min · Unknown 22 h 58 min");
    assertThat(week.summary()).isEqualTo("Up 1 h 1 min · Down 1 min · Unknown 6 d 22 h");
  }

  @Test
  void theNewestSlotIsUpSoonAfterALaunchButNotLongAfterTheLastCheck() {
    assertThat(newestSlot(servicePeriod(true, 1, 0))).isEqualTo(State.UP);
    assertThat(newestSlot(servicePeriod(true, 10, 8))).isEqualTo(State.UNKNOWN);
  }

  private State newestSlot(UptimePeriod period) {
    UptimeChart chart = UptimeChart.of(List.of(period), snapshot(Duration.ZERO), Range.WEEK);
    return chart.strips().getLast().slots().getLast().state();
  }

  private static UptimePeriod servicePeriod(boolean up, int fromMinutesAgo, int untilMinutesAgo) {
    return new UptimePeriod(
        Component.GATEWAY_LOOP,
        up,
        OURS.minus(ofMinutes(fromMinutesAgo)),
        OURS.minus(ofMinutes(untilMinutesAgo)));
  }

  private void addChat() {
    rows.add(new ComponentStatus(Component.LINK, HealthLevel.RUNNING, "Connected."));
    rows.add(new ComponentStatus(Component.CHAT_BACKEND, HealthLevel.RUNNING, "It answers."));
  }

  @Test
  void aBlindRowIsOnTopAndTheHeadlineIsNotGreen() {
    var beat = new Evidence("heartbeat", "It beats.", ofSeconds(12));
    rows.add(
        new ComponentStatus(
            Component.GATEWAY_LOOP, HealthLevel.RUNNING, "Fine.", List.of(beat), ""));
    rows.add(ComponentStatus.blind(Component.SCHEDULER, "Permission denied.", "Fix it."));
    HealthSnapshot snapshot = snapshot(ofSeconds(10));

    assertThat(ComponentRow.of(snapshot))
        .extracting(ComponentRow::component, line -> line.badge().text(), ComponentRow::age)
        .hasSize(6)
        .startsWith(
            tuple(Component.SCHEDULER, "Unknown", ""), tuple(Component.LINK, "Not reported", ""))
        .contains(tuple(Component.GATEWAY_LOOP, "Running", "22 s ago"));
    assertThat(Headline.of(snapshot).tone()).isEqualTo(Tone.WARN);
    assertThat(Answer.of(snapshot).get(1).text()).isEqualTo("Scheduled jobs: Permission denied.");
  }

  @Test
  void nothingStaysGreenWhileACheckHangs() {
    rows.add(
        new ComponentStatus(Component.GATEWAY_LOOP, HealthLevel.RUNNING, "Fine.", List.of(), ""));
    assertThat(Headline.of(snapshot(ofSeconds(15))).tone()).isEqualTo(Tone.GOOD);

    HealthSnapshot later = snapshot(ofSeconds(16));
    assertThat(Headline.of(later).tone()).isEqualTo(Tone.INFO);
    assertThat(Answer.of(later)).noneMatch(answer -> answer.badge().tone() == Tone.GOOD);
    assertThat(ComponentRow.of(later)).noneMatch(line -> line.badge().tone() == Tone.GOOD);
  }

  @Test
  void killsAreCountedByWatchdogAndEachLeadsOnlyToItsOwnSetting() {
    for (WatchdogKind by : WatchdogKind.values()) {
      for (int days : List.of(1, 2, 3, 8)) {
        Instant at = SERVERS.minus(ofDays(days));
        history.add(HealthEvent.kill(by + "" + days, by, at, "", days == 1 ? "" : by + "" + days));
      }
    }
    List<Incident> incidents = Incident.of(snapshot(Duration.ZERO));

    assertThat(incidents)
        .extracting(
            it -> it.badge().text(),
            Incident::stacks,
            it -> it.settingLink().map(Incident.SettingLink::key).orElse(""))
        .startsWith(
            tuple(
                "Killed by the loop watchdog 3 times in 7 days",
                "LOOP2",
                "gateway.loop_watchdog_max_strikes"),
            tuple(
                "Killed by the startup watchdog 3 times in 7 days",
                "STARTUP2",
                "gateway.startup_watchdog_timeout_seconds"),
            tuple("Killed by the shutdown watchdog 3 times in 7 days", "SHUTDOWN2", ""));
    assertThat(incidents.stream().flatMap(it -> it.settingLink().stream()))
        .hasSize(3)
        .allMatch(settingLink -> HermesCatalogue.CATALOGUE.find(settingLink.key()).isPresent());
  }

  @Test
  void theTimelinePlacesEachEventByItsOwnClockAndCutsASpellAtTheEdge() {
    history.add(HealthEvent.of("c", HealthEvent.Kind.CRASH, SERVERS.minus(ofMinutes(15)), ""));
    history.add(HealthEvent.of("b", HealthEvent.Kind.BOOT, SERVERS.minus(ofHours(3)), ""));
    Optional<Instant> woke = Optional.of(OURS.minus(ofMinutes(30)));
    history.add(
        new HealthEvent(
            "s", HealthEvent.Kind.BLIND, OURS.minus(ofHours(2)), woke, "", Optional.empty(), ""));
    var model = new HistoryViewModel(new SimpleObjectProperty<>(snapshot(Duration.ZERO)));
    assertThat(model.range().get()).isEqualTo(Range.DAY);

    model.range().set(Range.HOUR);
    assertThat(model.chart().getValue().marks())
        .extracting(mark -> mark.event().key(), Mark::from, Mark::to)
        .containsExactly(tuple("c", 0.75, 0.75), tuple("s", 0.0, 0.5));
    assertThat(model.chart().getValue().description()).contains("Started: 0.", "Crashed: 1.");
  }

  private HealthSnapshot snapshot(Duration sinceCheck) {
    var report = new HealthReport(SERVERS, rows, List.of(), process, List.of());
    history.sort(Comparator.comparing(HealthEvent::at).reversed());
    return new HealthSnapshot(
        Optional.of(new HealthMonitor.TimedReport(report, OURS)),
        alarms,
        history,
        waitingJobs,
        OURS.plus(sinceCheck));
  }
}
