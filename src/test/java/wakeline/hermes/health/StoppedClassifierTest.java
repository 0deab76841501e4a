package wakeline.hermes.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.HealthEvent.Kind;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.WatchdogKind;
import wakeline.health.supervisor.RestartPolicy;
import wakeline.health.supervisor.Service;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.health.evidence.FileContent;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeSnapshot;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.health.evidence.LocalEvidenceReader;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.WatchdogKill;
import wakeline.loop.Clock;

/** The verdicts on a gateway that has ended, and what is left of an end after a relaunch. */
class StoppedClassifierTest {
  private final HomeFixture home = new HomeFixture().recent();

  @ParameterizedTest
  @CsvSource({
    "0,  graceful_shutdown,         stopped,        STOPPED,         true",
    "1,  graceful_shutdown,         running,        STOPPED,         true",
    "1,  graceful_shutdown,         startup_failed, CRASHED,         false",
    "2,  graceful_shutdown,         running,        CRASHED,         false",
    "75, graceful_shutdown,         stopped,        RESTARTING,      false",
    "78, graceful_shutdown,         startup_failed, MISCONFIGURED,   false",
    "75, loop_liveness_watchdog,    degraded,       WATCHDOG_KILLED, false",
    "75, startup_liveness_watchdog, starting,       WATCHDOG_KILLED, false",
    "1,  shutdown_watchdog,         draining,       WATCHDOG_KILLED, true"
  })
  void theLifecycleRecordGivesTheCause(
      int code, String reason, String word, HealthLevel level, boolean asked) {
    HealthReport report = home.state(word, "", 6).exited(code, reason, 5).gone();

    assertThat(report.level()).isEqualTo(level);
    assertThat(report.process().stoppedOnPurpose()).isEqualTo(asked);
    assertThat(report.process().exitCode()).hasValue(code);
    assertThat(report.process().since()).contains(home.ago(5));
    assertThat(home.alive(Tick.NOT_ASKED).level()).as("while it lingers").isEqualTo(level);
  }

  @Test
  void aStateWordThatWeDoNotKnowMayHaveMeantAStop() {
    for (HomeFixture each : List.of(new HomeFixture().old(), new HomeFixture().recent())) {
      HealthReport report = each.state("hibernating", "", 5).gone();

      assertThat(report.level()).isEqualTo(HealthLevel.UNKNOWN);
      assertThat(report.decisive().summary()).contains("hibernating");
    }
  }

  @Test
  void aCrashShowsItsLastHeartbeatAndMemory() {
    HealthReport report = home.recentBeat(40, 50_000).gone();

    assertThat(report.level()).isEqualTo(HealthLevel.CRASHED);
    assertThat(report.decisive().summary()).contains("last alive 40 s ago");
    assertThat(report.decisive().advice()).contains("Memory had run out");
    assertThat(report.decisive().evidence())
        .extracting(Evidence::text)
        .anyMatch(text -> text.contains("48 MiB of 8000 MiB available"));
  }

  @Test
  void withoutALifecycleRecordOnlyTheExitLogTellsASignalFromACrash() {
    var old = new HomeFixture().old();
    assertThat(old.gone().level()).isEqualTo(HealthLevel.CRASHED);

    HealthReport stopped = old.logs(5, "gateway.exit_nonzero", "").gone();
    assertThat(stopped.level()).isEqualTo(HealthLevel.STOPPED);
    assertThat(stopped.decisive().summary()).contains("down for 5 s");

    old.put(HomeFile.EXITS, FileContent.Failed.DENIED);
    assertThat(old.gone().level()).isEqualTo(HealthLevel.UNKNOWN);
  }

  @Test
  void aStartThatFailsBeforeItsFirstRecordIsNotTheStopBeforeIt() {
    home.state("stopped", "", 9).exited(0, "graceful_shutdown", 9);
    home.logs(900, 4, "gateway.start", "").logs(900, 3, "asyncio.run.SystemExit", ",'code':78");

    assertThat(home.gone().level()).isEqualTo(HealthLevel.MISCONFIGURED);
  }

  @Test
  void aRestartThatNobodyCatchesSaysSo() {
    home.heartbeat(400, "").exited(75, "graceful_shutdown", 300);

    assertThat(home.gone().decisive().summary()).contains("5 min ago, and nothing has done so");
  }

  @Test
  void anEmptyFolderIsUnknown() {
    assertThat(new HomeFixture().gone().level()).isEqualTo(HealthLevel.UNKNOWN);
  }

  @ParameterizedTest
  @CsvSource({
    "STOPPED,         5,   STOPPED",
    "STOPPED,         900, CRASHED",
    "RESTART_PENDING, 5,   CRASHED",
    "MISCONFIGURED,   5,   MISCONFIGURED",
    "RUNNING,         5,   STARTING",
    "RUNNING,         600, UNKNOWN"
  })
  void aNewerServiceStateOutranksTheRecordsOfACrash(
      Supervision.State state, int age, HealthLevel level) {
    HealthReport report = home.under(service(state, home.ago(age))).gone();

    assertThat(report.level()).isEqualTo(level);
    assertThat(report.conflicts()).hasSize(level == HealthLevel.UNKNOWN ? 1 : 0);
  }

  @Test
  void aSignalThatTheSupervisorDidNotSendIsNoDeliberateStop() {
    home.exited(1, "graceful_shutdown", 5).under(service(Supervision.State.FAILED, home.ago(4)));

    assertThat(home.gone().level()).isEqualTo(HealthLevel.STOPPED);
    assertThat(home.gone().process().stoppedOnPurpose()).isFalse();
  }

  @Test
  void threeKillsOfEachKindAreNamedAfterARelaunch() {
    var relaunched = new HomeFixture();
    for (int i = 0; i < 9; i++) {
      int age = 9000 - i * 100;
      String header =
          switch (i % 3) {
            case 0 -> "'event':'loop_liveness_watchdog_fired','fired_at'";
            case 1 -> "'event':'shutdown_watchdog_fired','fired_at'";
            default -> "'tag':'startup_watchdog.fired','ts'";
          };
      relaunched
          .logs(i + 1, age, "gateway.start", "")
          .append(
              i % 3 == 2 ? HomeFile.STARTUP_DUMPS : i < 4 ? HomeFile.ROTATED_DUMPS : HomeFile.DUMPS,
              "{%s:'%s','pid':%d}\n--- faulthandler dump (all threads) ---\nThread %d\n"
                  .formatted(header, relaunched.ago(age - 50), i + 1, i));
    }

    HealthReport report = relaunched.recent().alive(Tick.ANSWERED);

    assertThat(report.level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(report.events()).noneMatch(trace -> trace.kind() == Kind.CRASH);
    for (WatchdogKind by :
        List.of(WatchdogKind.LOOP, WatchdogKind.SHUTDOWN, WatchdogKind.STARTUP)) {
      assertThat(report.events())
          .filteredOn(it -> it.watchdog().equals(Optional.of(by)))
          .hasSize(3);
    }
    HealthEvent last = report.lastKill().orElseThrow();
    assertThat(last.at()).isEqualTo(relaunched.ago(8150));
    assertThat(last.details()).isEqualTo("Thread 8");
    assertThat(last.watchdog().orElseThrow().advice())
        .contains("startup")
        .doesNotContain("strikes");
  }

  @Test
  void aCrashKeepsItsKeyAndItsTimeAcrossARelaunch() {
    HealthEvent before = home.gone().events().getLast();
    String unclean = ",'prior_pid':812,'last_heartbeat_at':'" + home.ago(10) + "'";

    home.logs(2, "gateway.start", "").logs(1, "gateway.previous_unclean_exit", unclean);

    assertThat(home.alive(Tick.NOT_ASKED).events())
        .filteredOn(trace -> trace.kind() == Kind.CRASH)
        .extracting(HealthEvent::key, HealthEvent::at)
        .containsExactly(tuple(before.key(), before.at()));
  }

  @Test
  void aKillInTheLogGetsItsTimeWhateverTheServersZone(@TempDir Path folder) throws IOException {
    Files.createDirectory(folder.resolve("logs"));
    String fired = "CRITICAL gateway.shutdown_watchdog: Gateway event loop missed 3";
    Files.writeString(
        folder.resolve("logs/gateway.log.1"),
        "2026-03-01 17:19:50,250 %1$s\n2026-03-01 17:19:51,000 INFO gateway.run: said %1$s\n"
            .formatted(fired));
    Files.writeString(
        folder.resolve("logs/gateway.log"),
        "2026-03-01 17:20:01,400 INFO gateway.run: Starting Hermes Gateway...\n");

    assertThat(loggedIn(folder, home)).containsExactly(Instant.parse("2026-03-01T11:49:50.250Z"));
  }

  @Test
  void aLoggedKillKeepsItsTimeAcrossAChangeOfClocksAndBeforeTheRelaunchHasLogged(
      @TempDir Path folder) throws IOException {
    var runs = new HomeFixture();
    // The last start is 15 min after the one before, so that one's line would pair with it too.
    for (int age : List.of(3 * 86_400, 903, 2)) {
      runs.logs(age, "gateway.start", "");
    }
    Files.writeString(
        Files.createDirectory(folder.resolve("logs")).resolve("gateway.log"),
        """
        2026-02-26 13:00:04,000 INFO gateway.run: Starting Hermes Gateway...
        2026-02-26 13:20:00,000 CRITICAL gateway.shutdown_watchdog: Gateway event loop missed 3
        2026-03-01 13:45:01,000 INFO gateway.run: Starting Hermes Gateway...
        2026-03-01 13:59:50,000 CRITICAL gateway.shutdown_watchdog: Gateway event loop missed 3
        """);
    assertThat(loggedIn(folder, runs))
        .containsExactly(Instant.parse("2026-02-26T12:20:00Z"), runs.ago(10));
  }

  @Test
  void aSecondGatewayThatWasTurnedAwayIsNoStop() {
    home.logs(900, 60, "gateway.start", "").logs(900, 55, "gateway.exit_clean", "");
    assertThat(home.alive(Tick.ANSWERED).events())
        .extracting(HealthEvent::kind)
        .containsExactly(Kind.BOOT);
    assertThat(home.gone().events())
        .extracting(HealthEvent::kind)
        .containsExactly(Kind.BOOT, Kind.CRASH);
  }

  @Test
  void aCrashOfUnknownTimeSaysSo() {
    HealthReport report =
        new HomeFixture().logs(7, 900, "gateway.start", "").old().alive(Tick.NOT_ASKED);
    assertThat(report.events())
        .filteredOn(trace -> trace.kind() == Kind.CRASH)
        .singleElement()
        .matches(crash -> crash.text().contains("the time of the next start"));
  }

  @Test
  void anUnseenGatewayThatStillWritesHeartbeatsIsNotDead() {
    var collector = new EvidenceCollector(Clock.system());
    var old = new HomeFixture().old();
    IntFunction<HealthLevel> look =
        age -> {
          var snapshot =
              new HomeSnapshot(
                  HomeFixture.NOW,
                  old.heartbeat(age, "").records(),
                  new ProcessPresence.Gone(),
                  Tick.NOT_ASKED);
          var logs = new LocalEvidenceReader(Path.of("no such home"), Clock.system());
          return new GatewayClassifier(
                  collector.collect(snapshot, Optional.empty(), Optional.empty(), "hermes", logs))
              .report()
              .level();
        };
    assertThat(IntStream.of(200, 200, 170, 10).mapToObj(look))
        .containsExactly(
            HealthLevel.CRASHED, HealthLevel.CRASHED, HealthLevel.UNKNOWN, HealthLevel.RUNNING);
  }

  private static List<Instant> loggedIn(Path folder, HomeFixture written) throws IOException {
    var logs = new LocalEvidenceReader(folder, Clock.system());
    return KillLogParser.read(logs, written.records().runs(), HomeFixture.NOW).stream()
        .map(WatchdogKill::at)
        .toList();
  }

  private static Supervision service(Supervision.State state, Instant since) {
    return new Supervision.SystemService(
        new Service(Service.Kind.SYSTEMD_USER, "hermes-gateway.service", ""),
        state,
        state == Supervision.State.RUNNING ? OptionalLong.of(4) : OptionalLong.empty(),
        OptionalInt.empty(),
        OptionalInt.empty(),
        Optional.of(since),
        List.of(),
        new RestartPolicy(
            true,
            true,
            false,
            Duration.ZERO,
            Optional.empty(),
            Optional.empty(),
            true,
            false,
            List.of()));
  }
}
