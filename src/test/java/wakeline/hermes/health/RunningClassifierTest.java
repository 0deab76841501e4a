package wakeline.hermes.health;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.health.evidence.HomeSnapshot.Tick.ANSWERED;
import static wakeline.hermes.health.evidence.HomeSnapshot.Tick.NOT_ASKED;

import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.hermes.health.evidence.FileContent;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.health.evidence.ProcessPresence;

/** The verdicts on a gateway whose process exists. */
class RunningClassifierTest {
  private final HomeFixture home = new HomeFixture().recent();

  @ParameterizedTest
  @CsvSource({
    "90, true,  ANSWERED,  RUNNING, 0",
    "91, true,  ANSWERED,  RUNNING, 1",
    "90, true,  NOT_ASKED, RUNNING, 0",
    "91, true,  NOT_ASKED, WEDGED,  0",
    "90, true,  SILENT,    UNKNOWN, 1",
    "91, true,  SILENT,    WEDGED,  0",
    "91, null,  NOT_ASKED, WEDGED,  0",
    "91, false, NOT_ASKED, UNKNOWN, 0",
    "-600, true, NOT_ASKED, UNKNOWN, 0"
  })
  void heartbeatAndTickDecideByHermessRule(
      int age, String socket, Tick tick, HealthLevel level, int conflicts) {
    HealthReport report = home.heartbeat(age, ",'loop_tick_socket':" + socket).alive(tick);

    assertThat(report.level()).isEqualTo(level);
    assertThat(report.conflicts()).hasSize(conflicts);
  }

  @Test
  void aRunningGatewayShowsItsAgeAndItsLife() {
    HealthReport report = home.state("running", ",'active_agents':2", 5).alive(ANSWERED);

    assertThat(report.gateway().age()).contains(Duration.ZERO);
    assertThat(home.alive(NOT_ASKED).decisive().age()).contains(Duration.ofSeconds(10));
    assertThat(report.status(Component.MEMORY).summary())
        .contains("300 MiB used", "3906 MiB of 8000 MiB");
    assertThat(report.process().pid()).hasValue(812);
    assertThat(report.process().working()).contains(true);
    assertThat(report.process().bootId()).contains("2026-03-01T11:50:01.500Z");
  }

  @ParameterizedTest
  @EnumSource(names = {"PID", "STATE", "HEARTBEAT", "LEDGER"})
  void aRecordThatCannotBeReadIsNeitherGreenNorDead(HomeFile file) {
    for (FileContent bad :
        List.of(
            FileContent.Failed.DENIED,
            new FileContent.Text("{\"pid\": 8"),
            new FileContent.Text("[]"))) {
      home.put(file, bad);
      for (HealthReport report : List.of(home.alive(ANSWERED), home.gone())) {
        assertThat(report.level()).isEqualTo(HealthLevel.UNKNOWN);
        assertThat(report.decisive().summary()).startsWith(file.path());
      }
    }
  }

  @Test
  void aLostHeartbeatIsUnknownUnlessHermesIsTooOldToWriteOne() {
    var old = new HomeFixture().old().put(HomeFile.HEARTBEAT, new FileContent.Missing());
    assertThat(old.alive(NOT_ASKED).level()).isEqualTo(HealthLevel.UNKNOWN);

    HealthReport older = old.put(HomeFile.STARTS, new FileContent.Missing()).alive(NOT_ASKED);
    assertThat(older.level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(older.decisive().summary()).contains("too old", "can miss a freeze");
    assertThat(older.status(Component.MEMORY).absent()).isTrue();
    assertThat(old.ticker(200).alive(NOT_ASKED).level()).isEqualTo(HealthLevel.WEDGED);
  }

  @Test
  void anotherProcesssHeartbeatProvesNothing() {
    home.put(HomeFile.HEARTBEAT, "{'pid':7,'updated_at':'" + home.ago(1) + "'}");

    assertThat(home.alive(ANSWERED).level()).isEqualTo(HealthLevel.UNKNOWN);
    assertThat(home.alive(ANSWERED).conflicts()).singleElement().asString().contains("812", "7");
  }

  @Test
  void aContainersNewGatewayDoesNotInheritTheOldOnesStaleHeartbeat() {
    HealthReport report =
        home.recentBeat(300, 4_000_000).logs(2, "gateway.start", "").alive(NOT_ASKED);

    assertThat(report.level()).isEqualTo(HealthLevel.STARTING);
    assertThat(report.process().bootId()).isEmpty();
  }

  @Test
  void aLaptopsOwnGatewayIsNotWedgedBySleep() {
    var old = new HomeFixture().old().heartbeat(500, "").ticker(500);

    assertThat(old.woke(5).alive(NOT_ASKED).level()).isEqualTo(HealthLevel.STARTING);
    assertThat(old.woke(91).alive(NOT_ASKED).level()).isEqualTo(HealthLevel.WEDGED);
  }

  @Test
  void aPlatformIsOnlyReportedConnected() {
    String platforms = ",'platforms':{'telegram':{'state':'%s','error_message':'%s'}}";
    home.state("running", platforms.formatted("connected", ""), 5);
    assertThat(home.alive(ANSWERED).status(Component.PLATFORMS).summary())
        .startsWith("Hermes reports these bots as connected");
    assertThat(home.gone().status(Component.PLATFORMS).level()).isEqualTo(HealthLevel.STOPPED);

    HealthReport report =
        home.state("running", platforms.formatted("retrying", "No DNS"), 5).alive(ANSWERED);
    assertThat(report.level()).isEqualTo(HealthLevel.DEGRADED);
    assertThat(report.decisive().evidence().getFirst().text()).contains("telegram", "No DNS");
  }

  @Test
  void aSchedulerFailsApartFromTheLoop() {
    assertThat(scheduler(home.ticker(180))).isEqualTo(HealthLevel.RUNNING);
    assertThat(scheduler(home.ticker(182))).isEqualTo(HealthLevel.WEDGED);
    assertThat(home.alive(ANSWERED).level()).isEqualTo(HealthLevel.DEGRADED);

    home.ticker(5).put(HomeFile.TICKER_SUCCESS, "" + home.ago(400).getEpochSecond());
    assertThat(scheduler(home)).isEqualTo(HealthLevel.DEGRADED);

    assertThat(home.put(HomeFile.TICKER, "").alive(ANSWERED).level())
        .isEqualTo(HealthLevel.UNKNOWN);
  }

  @Test
  void lowMemoryDegradesAndAnOldSampleIsNotGreen() {
    assertThat(home.recentBeat(5, 1_000_000).alive(ANSWERED).level())
        .isEqualTo(HealthLevel.DEGRADED);

    ComponentStatus memory =
        home.recentBeat(200, 4_000_000).alive(ANSWERED).status(Component.MEMORY);
    assertThat(memory.level()).isEqualTo(HealthLevel.UNKNOWN);
  }

  @Test
  void aProcessOutOfSightIsJudgedByItsHeartbeatAndIsNeverCalledDead() {
    var elsewhere = new ProcessPresence.Elsewhere();
    assertThat(home.classify(elsewhere, NOT_ASKED).level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(home.classify(new ProcessPresence.Gone(), ANSWERED).conflicts()).hasSize(1);
    assertThat(home.heartbeat(200, "").classify(elsewhere, NOT_ASKED).level())
        .isEqualTo(HealthLevel.UNKNOWN);
  }

  @Test
  void aPidThatAnotherProcessHasInheritedIsNotTheGateway() {
    var early = new ProcessPresence.Candidate(812, OptionalLong.of(5), home.ago(602), false, false);
    var late = new ProcessPresence.Candidate(812, OptionalLong.of(9), home.ago(30), false, false);
    assertThat(among(early)).isInstanceOf(ProcessPresence.Alive.class);
    assertThat(among(late)).isInstanceOf(ProcessPresence.Gone.class);

    // Ticks outrank the clock, which may have been stepped.
    home.state("running", ",'start_time':9", 590);
    assertThat(among(early)).isInstanceOf(ProcessPresence.Gone.class);
    assertThat(among(late)).isInstanceOf(ProcessPresence.Alive.class);
  }

  @Test
  void aHostProcessWithAnEarlierLifesPidIsNotTheGateway() {
    home.put(HomeFile.PID, "{'pid':900,'start_time':77}");
    var kernelThread =
        new ProcessPresence.Candidate(812, OptionalLong.of(5), home.ago(9000), false, false);
    assertThat(among(kernelThread)).isInstanceOf(ProcessPresence.Gone.class);
  }

  @Test
  void aGatewayIsStartingUntilItsFirstHeartbeatButNotEachTimeItsStateIsRefreshed() {
    home.put(HomeFile.HEARTBEAT, new FileContent.Missing()).state("running", "", 1);
    assertThat(home.alive(NOT_ASKED).level()).isEqualTo(HealthLevel.UNKNOWN);
    home.logs(30, "gateway.start", "").state("running", "", 20);
    assertThat(home.alive(NOT_ASKED).level()).isEqualTo(HealthLevel.STARTING);

    var old = new HomeFixture().logs(30, "gateway.start", "").state("running", "", 20);
    assertThat(old.ticker(900).alive(NOT_ASKED).level()).isEqualTo(HealthLevel.STARTING);
    assertThat(old.ticker(5).alive(NOT_ASKED).level()).isEqualTo(HealthLevel.RUNNING);
  }

  @ParameterizedTest
  @EnumSource(names = {"EXITS", "DUMPS", "ROTATED_DUMPS", "STARTUP_DUMPS"})
  void aClosedLogOfKillsIsNeverGreenAndHidesNoWedge(HomeFile log) {
    assertThat(home.put(log, FileContent.Failed.TOO_LONG).alive(ANSWERED).level())
        .isEqualTo(HealthLevel.RUNNING);
    HealthReport report = home.put(log, FileContent.Failed.DENIED).alive(ANSWERED);
    assertThat(report.level()).isEqualTo(HealthLevel.UNKNOWN);
    assertThat(report.decisive().summary()).contains(log.path(), "permission");
    assertThat(home.heartbeat(200, "").alive(NOT_ASKED).level()).isEqualTo(HealthLevel.WEDGED);
  }

  @ParameterizedTest
  @CsvSource({
    "812.0,   2026-03-01 11:59:50+00:00",
    "\"812\", 2026-03-01T17:29:50+0530",
    "812,     2026-03-01T11:59:50.000000Z"
  })
  void aHeartbeatIsReadAsPythonReadsIt(String pid, String time) {
    home.put(HomeFile.HEARTBEAT, "{'pid':%s,'updated_at':'%s'}".formatted(pid, time));
    assertThat(home.alive(NOT_ASKED).decisive().age()).contains(Duration.ofSeconds(10));
  }

  private ProcessPresence among(ProcessPresence.Candidate candidate) {
    return ProcessPresence.among(List.of(candidate), home.records(), true);
  }

  private static HealthLevel scheduler(HomeFixture home) {
    return home.alive(ANSWERED).status(Component.SCHEDULER).level();
  }
}
