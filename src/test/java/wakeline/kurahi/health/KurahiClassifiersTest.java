package wakeline.kurahi.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.RestartResult;
import wakeline.health.supervisor.Service;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Units;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.io.Json;
import wakeline.kurahi.client.HealthResponse;
import wakeline.kurahi.client.ShutdownListener.Shutdown;
import wakeline.kurahi.health.HomeEvidence.Crash;
import wakeline.kurahi.health.HomeEvidence.Holder;
import wakeline.kurahi.health.HomeEvidence.Lease;
import wakeline.loop.Clock;

/** The judging alone. The server's clock is a day ahead of ours throughout. */
class KurahiClassifiersTest {
  private static final Instant OURS = Instant.parse("2026-03-01T12:00:00Z");
  private static final Instant SERVER = OURS.plus(Duration.ofDays(1));
  private static final int EXITED_AGO = 600;

  private HealthResponse response = new HealthResponse.Unreachable("Nothing is listening.");
  private Optional<Lease> lease = Optional.empty();
  private Optional<Crash> crash = Optional.empty();
  private Optional<Shutdown> shutdown = Optional.empty();
  private Optional<Supervision> supervision = Optional.empty();

  @Test
  void aProcessThatInheritedTheLeasesPidDoesNotHoldIt() throws IOException {
    var file = Json.parse("{\"pid\":7}");
    assertThat(Lease.of(file, SERVER, Optional.of(SERVER.minusSeconds(60)), "").holder())
        .isEqualTo(Holder.ALIVE);
    assertThat(Lease.of(file, SERVER, Optional.of(SERVER.plusSeconds(60)), "").holder())
        .isEqualTo(Holder.GONE);
  }

  private HealthReport classify(boolean withFiles) {
    var files =
        Optional.of(new HomeEvidence(SERVER, SERVER.minusSeconds(EXITED_AGO), lease, crash))
            .filter(_ -> withFiles);
    return KurahiHealth.classify(
        new KurahiHealthInputs(OURS, response, files, Optional.empty(), shutdown, supervision),
        KurahiHealth.LEASE_STALE_AFTER);
  }

  private void responses(String how) {
    response =
        switch (how) {
          case "answers" ->
              new HealthResponse.Answered(
                  Json.parse(
                      "{'status':'healthy','version':'2','pid':7,'lease':{'held':true}}"
                          .replace('\'', '"')));
          case "hangs" -> new HealthResponse.Unanswered("It did not answer in time.");
          default -> response;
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
      HealthLevel level,
      boolean conflicting) {
    responses(port);
    lease =
        Optional.of(
            new Lease(
                pid, holder, SERVER.minusSeconds(startedAgo), SERVER.minusSeconds(renewedAgo)));
    HealthReport report = classify(true);
    assertThat(report.level()).isEqualTo(level);
    assertThat(report.conflicts()).hasSize(conflicting ? 1 : 0);
    assertThat(report.gateway().age()).hasValue(Duration.ofSeconds(renewedAgo));
  }

  @ParameterizedTest
  @CsvSource({"hangs, may be frozen", "refuses, may have stopped or crashed"})
  void silenceAloneIsNeverDeath(String port, String words) {
    responses(port);
    assertThat(classify(false).level()).isEqualTo(HealthLevel.UNKNOWN);
    assertThat(classify(false).decisive().summary()).contains(words);
  }

  @Test
  void noServiceIsStartedBesideAKurahiThatMayBeFrozenInAContainer() {
    lease =
        Optional.of(
            new Lease(7, Holder.ELSEWHERE, SERVER.minusSeconds(900), SERVER.minusSeconds(90)));
    var home = new GatewayHome(new LocalHost(Map.of("PATH", "/no/programs")), "/kolo");
    var restarter = new GatewayRestarter(home, new KurahiRestartSupport(""), Clock.system());

    RestartResult result =
        restarter.restartAsSupervised(
            Optional.of(home), Units.user("ActiveState=inactive"), classify(true).process());

    assertThat(result).isInstanceOf(RestartResult.Refused.class);
    assertThat(result.message()).endsWith("Look on its own host.");
  }

  @Test
  void aMissingLeaseAloneIsUnknownWhateverCrashedLongBefore() {
    crash = Optional.of(new Crash(3, SERVER.minusSeconds(EXITED_AGO + 60), "old"));
    HealthReport report = classify(true);
    assertThat(report.level()).isEqualTo(HealthLevel.UNKNOWN);
    assertThat(report.process().stoppedOnPurpose()).isFalse();
    assertThat(report.process().since()).hasValue(SERVER.minusSeconds(EXITED_AGO));
  }

  @ParameterizedTest
  @CsvSource({
    "10, false, RESTARTING",
    "10, true, RESTARTING",
    "90, false, UNKNOWN",
    "90, true, CRASHED"
  })
  void anAnnouncedRestartIsBelievedForAMinute(int ago, boolean withFiles, HealthLevel level) {
    shutdown = Optional.of(new Shutdown(OURS.minusSeconds(ago), true));
    assertThat(classify(withFiles).level()).isEqualTo(level);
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
      Supervision.State state, int sinceAgo, HealthLevel level) {
    lease =
        Optional.of(new Lease(7, Holder.GONE, SERVER.minusSeconds(900), SERVER.minusSeconds(50)));
    var service = new Service(Service.Kind.SYSTEMD_USER, "kolo-gateway@default.service", "");
    supervision =
        Optional.of(
            new Supervision.SystemService(
                service,
                state,
                OptionalLong.empty(),
                OptionalInt.empty(),
                OptionalInt.of(9),
                Optional.of(SERVER.minusSeconds(sinceAgo)),
                List.of(),
                null));
    HealthReport report = classify(true);
    assertThat(report.level()).isEqualTo(level);
    assertThat(report.process().stoppedOnPurpose()).isEqualTo(level == HealthLevel.STOPPED);
  }
}
