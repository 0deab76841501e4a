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
import wakeline.health.WatchdogKind;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.ui.health.HistoryViewModel.Mark;
import wakeline.ui.health.HistoryViewModel.Range;
import wakeline.ui.kit.Tone;

/** What the pane says of a report. The server's clock is five hours ahead of ours. */
class HealthSnapshotTest {
  private static final Instant OURS = Instant.parse("2026-06-08T09:00:00Z");
  private static final Instant SERVERS = OURS.plus(ofHours(5));

  private final List<ComponentStatus> rows = new ArrayList<>();
  private final List<Alarm> alarms = new ArrayList<>();
  private final List<HealthEvent> history = new ArrayList<>();
  private ProcessInfo process = ProcessInfo.UNKNOWN;

  @Test
  void aStopShowsItsLengthAndIsTroubleOnlyIfItShouldBeRunning() {
    rows.add(
        new ComponentStatus(
            Component.GATEWAY_LOOP, HealthLevel.STOPPED, "It was asked to stop.", List.of(), ""));
    process = ProcessInfo.ended(Optional.of(SERVERS.minus(ofHours(50))), true, OptionalInt.of(1));
    Headline quiet = Headline.of(snapshot(Duration.ZERO));
    assertThat(quiet.badge().text()).isEqualTo("Stopped for 2 d 2 h");
    assertThat(quiet.badge().tone()).isEqualTo(Tone.INFO);

    alarms.add(
        new Alarm(Component.GATEWAY_LOOP, HealthLevel.STOPPED, "It should run", "", "", OURS));
    Headline raised = Headline.of(snapshot(Duration.ZERO));
    assertThat(raised.badge().tone()).isEqualTo(Tone.BAD);
    assertThat(raised.message()).isEqualTo("It should run. It was asked to stop.");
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
    assertThat(Headline.of(snapshot).badge().tone()).isEqualTo(Tone.BAD);
    assertThat(Headline.of(snapshot).message()).isEqualTo("Scheduler: Permission denied.");
  }

  @Test
  void nothingStaysGreenWhileACheckHangs() {
    rows.add(
        new ComponentStatus(Component.GATEWAY_LOOP, HealthLevel.RUNNING, "Fine.", List.of(), ""));
    assertThat(Headline.of(snapshot(ofSeconds(15))).badge().tone()).isEqualTo(Tone.GOOD);

    HealthSnapshot later = snapshot(ofSeconds(16));
    assertThat(Headline.of(later).badge().text()).isEqualTo("Was running");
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
        OURS.plus(sinceCheck));
  }
}
