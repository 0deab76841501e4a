package wakeline.kurahi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Verdict;
import wakeline.health.supervisor.Service;
import wakeline.health.supervisor.Supervision;
import wakeline.kurahi.Farewells.Farewell;
import wakeline.kurahi.Footprints.Crash;
import wakeline.kurahi.Footprints.Holder;
import wakeline.kurahi.Footprints.Lease;

/** The judging alone. The server's clock is a day ahead of ours throughout. */
class VerdictTest {
  private static final Instant OURS = Instant.parse("2026-03-01T12:00:00Z");
  private static final Instant SERVER = OURS.plus(Duration.ofDays(1));
  private static final int EXITED_AGO = 600;

  private Knock knock = new Knock.Unreached("Nothing is listening.");
  private Optional<Lease> lease = Optional.empty();
  private Optional<Crash> crash = Optional.empty();
  private Optional<Farewell> farewell = Optional.empty();
  private Optional<Supervision> supervision = Optional.empty();

  @Test
  void aProcessThatInheritedTheLeasesPidDoesNotHoldIt() throws IOException {
    var file = Json.parse("{\"pid\":7}");
    assertThat(Lease.of(file, SERVER, Optional.of(SERVER.minusSeconds(60)), "").holder())
        .isEqualTo(Holder.ALIVE);
    assertThat(Lease.of(file, SERVER, Optional.of(SERVER.plusSeconds(60)), "").holder())
        .isEqualTo(Holder.GONE);
  }

  private Report judge(boolean withFiles) {
    var files =
        Optional.of(new Footprints(SERVER, SERVER.minusSeconds(EXITED_AGO), lease, crash))
            .filter(_ -> withFiles);
    return KurahiHealth.judge(
        new Sighting(OURS, knock, files, Optional.empty(), farewell, supervision),
        KurahiHealth.LEASE_STALE_AFTER);
  }

  private void knocks(String how) {
    knock =
        switch (how) {
          case "answers" ->
              new Knock.Answered(
                  Json.parse("{status: 'healthy', version: '2', pid: 7, lease: {held: true}}"));
          case "hangs" -> new Knock.Unanswered("It did not answer in time.");
          default -> knock;
        };
  }

  @ParameterizedTest
  @CsvSource({
    "answers, 7, ALIVE,     9000, 60, RUNNING,  false",
    "answers, 7, ELSEWHERE, 9000, 10, RUNNING,  false",
    "answers, 7, ALIVE,     9000, 61, DEGRADED, true",
    "answers, 8, ALIVE,     9000, 10, DEGRADED, true",
    "answers, 7, GONE,      9000, 10, DEGRADED, true",
    "hangs,   7, ALIVE,     9000, 60, DEGRADED, true",
    "hangs,   7, ALIVE,     9000, 61, WEDGED,   false",
    "hangs,   7, ELSEWHERE, 9000, 61, UNKNOWN,  false",
    "hangs,   7, GONE,      9000, 10, UNKNOWN,  true",
    "refuses, 7, ALIVE,        5,  5, STARTING, false",
    "refuses, 7, ALIVE,     9000, 10, DEGRADED, true",
    "refuses, 7, GONE,      9000,  1, CRASHED,  false"
  })
  void theLeaseAndThePortAreJudgedTogether(
      String port,
      long pid,
      Holder holder,
      int startedAgo,
      int renewedAgo,
      Verdict verdict,
      boolean conflicting) {
    knocks(port);
    lease =
        Optional.of(
            new Lease(
                pid, holder, SERVER.minusSeconds(startedAgo), SERVER.minusSeconds(renewedAgo)));
    Report report = judge(true);
    assertThat(report.verdict()).isEqualTo(verdict);
    assertThat(report.conflicts()).hasSize(conflicting ? 1 : 0);
    assertThat(report.row(Part.GATEWAY_LOOP).age()).hasValue(Duration.ofSeconds(renewedAgo));
  }

  @ParameterizedTest
  @CsvSource({"hangs, may be frozen", "refuses, may have stopped or crashed"})
  void silenceAloneIsNeverDeath(String port, String words) {
    knocks(port);
    assertThat(judge(false).verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(judge(false).decisive().summary()).contains(words);
  }

  @Test
  void aMissingLeaseAloneIsUnknownWhateverCrashedLongBefore() {
    crash = Optional.of(new Crash(3, SERVER.minusSeconds(EXITED_AGO + 60), "old"));
    Report report = judge(true);
    assertThat(report.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(report.life().stoppedOnPurpose()).isFalse();
    assertThat(report.life().since()).hasValue(SERVER.minusSeconds(EXITED_AGO));
  }

  @ParameterizedTest
  @CsvSource({
    "10, false, RESTARTING",
    "10, true, RESTARTING",
    "90, false, UNKNOWN",
    "90, true, CRASHED"
  })
  void anAnnouncedRestartIsBelievedForAMinute(int ago, boolean withFiles, Verdict verdict) {
    farewell = Optional.of(new Farewell(OURS.minusSeconds(ago), true));
    assertThat(judge(withFiles).verdict()).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "STOPPED,           30, STOPPED",
    "STOPPED,         9000, CRASHED",
    "RESTART_PENDING,    1, RESTARTING",
    "GAVE_UP,           30, CRASHED",
    "MISCONFIGURED,     30, MISCONFIGURED",
    "RUNNING,            5, STARTING",
    "RUNNING,          500, UNKNOWN"
  })
  void theSupervisorExplainsALeaseThatWasLeftBehind(
      Supervision.State state, int sinceAgo, Verdict verdict) {
    lease =
        Optional.of(new Lease(7, Holder.GONE, SERVER.minusSeconds(900), SERVER.minusSeconds(50)));
    var service = new Service(Service.Kind.SYSTEMD_USER, "kolo-gateway@default.service", "");
    supervision =
        Optional.of(
            new Supervision.Managed(
                service,
                state,
                OptionalLong.empty(),
                OptionalInt.empty(),
                OptionalInt.of(9),
                Optional.of(SERVER.minusSeconds(sinceAgo)),
                0,
                List.of(),
                null));
    Report report = judge(true);
    assertThat(report.verdict()).isEqualTo(verdict);
    assertThat(report.life().stoppedOnPurpose()).isEqualTo(verdict == Verdict.STOPPED);
  }
}
