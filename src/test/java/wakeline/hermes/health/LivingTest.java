package wakeline.hermes.health;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.health.Sight.Tick.ANSWERED;
import static wakeline.hermes.health.Sight.Tick.NOT_ASKED;

import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.hermes.health.Sight.Tick;

/** The verdicts on a gateway whose process exists. */
class LivingTest {
  private final WrittenHome home = new WrittenHome().recent();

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
      int age, String socket, Tick tick, Verdict verdict, int conflicts) {
    Report report = home.beat(age, ",'loop_tick_socket':" + socket).alive(tick);

    assertThat(report.verdict()).isEqualTo(verdict);
    assertThat(report.conflicts()).hasSize(conflicts);
  }

  @Test
  void aRunningGatewayShowsItsAgeAndItsLife() {
    Report report = home.state("running", ",'active_agents':2", 5).alive(ANSWERED);

    assertThat(report.row(Part.GATEWAY_LOOP).age()).contains(Duration.ZERO);
    assertThat(home.alive(NOT_ASKED).decisive().age()).contains(Duration.ofSeconds(10));
    assertThat(report.row(Part.MEMORY).summary()).contains("300 MiB used", "3906 MiB of 8000 MiB");
    assertThat(report.life().pid()).hasValue(812);
    assertThat(report.life().working()).contains(true);
    assertThat(report.life().bootId()).contains("2026-03-01T11:50:01.500Z");
  }

  @ParameterizedTest
  @EnumSource(names = {"PID", "STATE", "HEARTBEAT", "LEDGER"})
  void aRecordThatCannotBeReadIsNeitherGreenNorDead(HomeFile file) {
    for (Read bad :
        List.of(Read.Failed.DENIED, new Read.Text("{\"pid\": 8"), new Read.Text("[]"))) {
      home.put(file, bad);
      for (Report report : List.of(home.alive(ANSWERED), home.gone())) {
        assertThat(report.verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(report.decisive().summary()).startsWith(file.path());
      }
    }
  }

  @Test
  void aLostHeartbeatIsUnknownUnlessHermesIsTooOldToWriteOne() {
    var old = new WrittenHome().old().put(HomeFile.HEARTBEAT, new Read.Missing());
    assertThat(old.alive(NOT_ASKED).verdict()).isEqualTo(Verdict.UNKNOWN);

    Report older = old.put(HomeFile.STARTS, new Read.Missing()).alive(NOT_ASKED);
    assertThat(older.verdict()).isEqualTo(Verdict.RUNNING);
    assertThat(older.decisive().summary()).contains("too old", "cannot be seen");
    assertThat(older.row(Part.MEMORY).absent()).isTrue();
    assertThat(old.ticker(200).alive(NOT_ASKED).verdict()).isEqualTo(Verdict.WEDGED);
  }

  @Test
  void anotherProcesssHeartbeatProvesNothing() {
    home.put(HomeFile.HEARTBEAT, "{'pid':7,'updated_at':'" + home.ago(1) + "'}");

    assertThat(home.alive(ANSWERED).verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(home.alive(ANSWERED).conflicts()).singleElement().asString().contains("812", "7");
  }

  @Test
  void aContainersNewGatewayDoesNotInheritTheOldOnesStaleHeartbeat() {
    Report report = home.recentBeat(300, 4_000_000).logs(2, "gateway.start", "").alive(NOT_ASKED);

    assertThat(report.verdict()).isEqualTo(Verdict.STARTING);
    assertThat(report.life().bootId()).isEmpty();
  }

  @Test
  void aLaptopsOwnGatewayIsNotWedgedBySleep() {
    var old = new WrittenHome().old().beat(500, "").ticker(500);

    assertThat(old.woke(5).alive(NOT_ASKED).verdict()).isEqualTo(Verdict.STARTING);
    assertThat(old.woke(91).alive(NOT_ASKED).verdict()).isEqualTo(Verdict.WEDGED);
  }

  @Test
  void aPlatformIsOnlyReportedConnected() {
    String platforms = ",'platforms':{'telegram':{'state':'%s','error_message':'%s'}}";
    home.state("running", platforms.formatted("connected", ""), 5);
    assertThat(home.alive(ANSWERED).row(Part.PLATFORMS).summary()).startsWith("Reported connected");
    assertThat(home.gone().row(Part.PLATFORMS).verdict()).isEqualTo(Verdict.STOPPED);

    Report report =
        home.state("running", platforms.formatted("retrying", "No DNS"), 5).alive(ANSWERED);
    assertThat(report.verdict()).isEqualTo(Verdict.DEGRADED);
    assertThat(report.decisive().evidence().getFirst().text()).contains("telegram", "No DNS");
  }

  @Test
  void aSchedulerFailsApartFromTheLoop() {
    assertThat(scheduler(home.ticker(180))).isEqualTo(Verdict.RUNNING);
    assertThat(scheduler(home.ticker(182))).isEqualTo(Verdict.WEDGED);
    assertThat(home.alive(ANSWERED).verdict()).isEqualTo(Verdict.DEGRADED);

    home.ticker(5).put(HomeFile.TICKER_SUCCESS, "" + home.ago(400).getEpochSecond());
    assertThat(scheduler(home)).isEqualTo(Verdict.DEGRADED);

    assertThat(home.put(HomeFile.TICKER, "").alive(ANSWERED).verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void lowMemoryDegradesAndAnOldSampleIsNotGreen() {
    assertThat(home.recentBeat(5, 1_000_000).alive(ANSWERED).verdict()).isEqualTo(Verdict.DEGRADED);

    Row memory = home.recentBeat(200, 4_000_000).alive(ANSWERED).row(Part.MEMORY);
    assertThat(memory.verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void aProcessOutOfSightIsJudgedByItsHeartbeatAndIsNeverCalledDead() {
    var elsewhere = new Presence.Elsewhere();
    assertThat(home.judge(elsewhere, NOT_ASKED).verdict()).isEqualTo(Verdict.RUNNING);
    assertThat(home.judge(new Presence.Gone(), ANSWERED).conflicts()).hasSize(1);
    assertThat(home.beat(200, "").judge(elsewhere, NOT_ASKED).verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void aPidThatAnotherProcessHasInheritedIsNotTheGateway() {
    var early = new Presence.Candidate(812, OptionalLong.of(5), home.ago(602), false, false);
    var late = new Presence.Candidate(812, OptionalLong.of(9), home.ago(30), false, false);
    assertThat(among(early)).isInstanceOf(Presence.Alive.class);
    assertThat(among(late)).isInstanceOf(Presence.Gone.class);

    // Ticks outrank the clock, which may have been stepped.
    home.state("running", ",'start_time':9", 590);
    assertThat(among(early)).isInstanceOf(Presence.Gone.class);
    assertThat(among(late)).isInstanceOf(Presence.Alive.class);
  }

  @Test
  void aHostProcessWithAnEarlierLifesPidIsNotTheGateway() {
    home.put(HomeFile.PID, "{'pid':900,'start_time':77}");
    var kernelThread =
        new Presence.Candidate(812, OptionalLong.of(5), home.ago(9000), false, false);
    assertThat(among(kernelThread)).isInstanceOf(Presence.Gone.class);
  }

  @Test
  void aGatewayIsStartingUntilItsFirstHeartbeatButNotEachTimeItsStateIsRefreshed() {
    home.put(HomeFile.HEARTBEAT, new Read.Missing()).state("running", "", 1);
    assertThat(home.alive(NOT_ASKED).verdict()).isEqualTo(Verdict.UNKNOWN);
    home.logs(30, "gateway.start", "").state("running", "", 20);
    assertThat(home.alive(NOT_ASKED).verdict()).isEqualTo(Verdict.STARTING);

    var old = new WrittenHome().logs(30, "gateway.start", "").state("running", "", 20);
    assertThat(old.ticker(900).alive(NOT_ASKED).verdict()).isEqualTo(Verdict.STARTING);
    assertThat(old.ticker(5).alive(NOT_ASKED).verdict()).isEqualTo(Verdict.RUNNING);
  }

  @ParameterizedTest
  @EnumSource(names = {"EXITS", "DUMPS", "ROTATED_DUMPS", "STARTUP_DUMPS"})
  void aClosedLogOfKillsIsNeverGreenAndHidesNoWedge(HomeFile log) {
    assertThat(home.put(log, Read.Failed.TOO_LONG).alive(ANSWERED).verdict())
        .isEqualTo(Verdict.RUNNING);
    Report report = home.put(log, Read.Failed.DENIED).alive(ANSWERED);
    assertThat(report.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(report.decisive().summary()).contains(log.path(), "permission");
    assertThat(home.beat(200, "").alive(NOT_ASKED).verdict()).isEqualTo(Verdict.WEDGED);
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

  private Presence among(Presence.Candidate candidate) {
    return Presence.among(List.of(candidate), home.records(), true);
  }

  private static Verdict scheduler(WrittenHome home) {
    return home.alive(ANSWERED).row(Part.SCHEDULER).verdict();
  }
}
