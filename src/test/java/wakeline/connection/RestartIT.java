package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.health.Component;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.ManualRestart;
import wakeline.health.restart.RestartClaims;
import wakeline.health.restart.RestartResult;
import wakeline.health.restart.RestartState;
import wakeline.health.restart.RestartState.Phase;
import wakeline.hermes.health.HermesHealth;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.hermes.restart.HermesRestartSupport;
import wakeline.hermes.restart.RestRestartClaims;
import wakeline.host.GatewayHome;
import wakeline.loop.Clock;
import wakeline.loop.ThreadLoop;
import wakeline.net.GatewayAddress;
import wakeline.rig.RealGateway;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** Hermes's own two ways to restart a real gateway that has no supervisor. */
@ExtendWith(RealHermesExtension.class)
class RestartIT {
  private static final Duration COOLDOWN = Duration.ofMinutes(30);

  @Test
  void byItsProgramAndThenTwiceByItsRoute(RealHermes hermes) throws IOException {
    HermesRest rest = rest(hermes);
    try (var gateway = new RealGateway(hermes)) {
      gateway.start();
      long first = gateway.pid();
      RestartState byProgram =
          restart(
              HermesHealth.of(gateway.gatewayHome(), Clock.system()),
              new GatewayRestarter(
                  gateway.gatewayHome(),
                  new HermesRestartSupport(Optional.empty()),
                  Clock.system()));
      assertThat(byProgram.phase()).as(byProgram.message()).isEqualTo(Phase.DONE);
      long second = gateway.pid();
      assertThat(second).isNotEqualTo(first);

      // The second time, the gateway is the server's own command, and the server runs no other.
      var pids = new ArrayList<>(List.of(first, second));
      for (int press = 0; press < 2; press++) {
        RestartState byRoute = restart(byUrl(rest), restarter(rest));

        assertThat(byRoute.phase()).as(byRoute.message()).isEqualTo(Phase.DONE);
        assertThat(gateway.pid()).isNotIn(pids);
        pids.add(gateway.pid());
      }
      assertThat(byUrl(rest).check().events())
          .filteredOn(it -> it.kind() == HealthEvent.Kind.BOOT)
          .hasSameSizeAs(pids);
    }
  }

  /** This is the case in which 0.22.2 tends to stop the gateway and start none. */
  @Test
  void byItsRouteAfterAStartByHand(RealHermes hermes) throws IOException {
    HermesRest rest = rest(hermes);
    try (var gateway = new RealGateway(hermes)) {
      gateway.start();
      long first = gateway.pid();

      RestartState state = restart(byUrl(rest), restarter(rest));

      assertThat(state.phase()).as(state.message()).isEqualTo(Phase.DONE);
      assertThat(gateway.pid()).isNotEqualTo(first);
    }
  }

  /** Its own Hermes, because the server must not remember another test's command. */
  @Test
  void aRestartThatWakelineLeavesHalfDoneIsNoStopOnPurpose() throws Exception {
    try (var hermes = RealHermes.launch();
        var _ = new RealGateway(hermes)) {
      HermesRest rest = rest(hermes);
      HealthSource health = byUrl(rest);
      rest.request("POST", "/api/gateway/restart", null).orThrow();
      HealthReport running =
          await()
              .atMost(Duration.ofMinutes(3))
              .until(health::check, it -> gateway(it) == HealthLevel.RUNNING);

      // Nothing awaits the answer, as when Wakeline quits.
      assertThat(restarter(rest).restart(running.process()))
          .isInstanceOf(RestartResult.InProgress.class);

      HealthReport report =
          await()
              .atMost(Duration.ofMinutes(2))
              .until(health::check, it -> it.process().exitCode().isPresent());
      assertThat(gateway(report)).as(report.decisive().summary()).isEqualTo(HealthLevel.RESTARTING);
      assertThat(report.process().stoppedOnPurpose()).isFalse();
    }
  }

  /** Its own Hermes, because a profile changes what every later gateway in the home does. */
  @Test
  void aServiceOfTheSameNameInAnotherHomeIsLeftAlone() throws Exception {
    try (var hermes = RealHermes.launch()) {
      Path ledger = Files.createDirectories(hermes.home().resolve("profiles/ledger"));
      Files.copy(hermes.home().resolve("config.yaml"), ledger.resolve("config.yaml"));
      Files.writeString(ledger.resolve("gateway_state.json"), "{\"gateway_state\": \"stopped\"}");
      Path units = Files.createDirectories(hermes.home().resolveSibling(".config/systemd/user"));
      Files.writeString(
          units.resolve("hermes-gateway-ledger.service"),
          "[Service]\nEnvironment=\"HERMES_HOME=/srv/other root/profiles/ledger\"\n");

      RestartResult answer =
          restarter(rest(hermes).forProfile("ledger")).restart(ProcessInfo.UNKNOWN);

      assertThat(answer).isInstanceOf(RestartResult.Refused.class);
      assertThat(answer.message()).contains("/srv/other root/profiles/ledger");
    }
  }

  private static HealthLevel gateway(HealthReport report) {
    return report.status(Component.GATEWAY_LOOP).level();
  }

  @Test
  void aStopThatEndedInAKillIsOnPurposeByUrlToo(RealHermes hermes) throws IOException {
    HermesRest rest = rest(hermes);
    HealthSource health = byUrl(rest);
    try (var gateway = new RealGateway(hermes)) {
      gateway.start();
      assertThat(health.check().process().stoppedOnPurpose()).isFalse();
      gateway.freeze();
      rest.request("POST", "/api/gateway/stop", null).orThrow();
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> Files.exists(hermes.home().resolve(".gateway-planned-stop.json")));
      gateway.kill();
      await()
          .atMost(Duration.ofMinutes(2))
          .until(
              () ->
                  !rest.request("GET", "/api/actions/gateway-stop/status", null)
                      .orThrow()
                      .path("running")
                      .asBoolean());

      HealthReport report = health.check();

      assertThat(report.level()).as(report.decisive().summary()).isEqualTo(HealthLevel.STOPPED);
      assertThat(report.process().stoppedOnPurpose()).isTrue();
    }
  }

  /** Its own Hermes, because a profile changes what every later gateway in the home does. */
  @Test
  void aProfileIsLookedAtAndRestartedInTheGatewayThatServesIt() throws Exception {
    try (var hermes = RealHermes.launch();
        var gateway = new RealGateway(hermes)) {
      Path ledger = Files.createDirectories(hermes.home().resolve("profiles/ledger"));
      Path config = hermes.home().resolve("config.yaml");
      Files.copy(config, ledger.resolve("config.yaml"));
      Files.writeString(config, "\nmultiplex_profiles: true\n", StandardOpenOption.APPEND);
      var gatewayHome = new GatewayHome(gateway.gatewayHome().host(), ledger.toString());
      HealthSource byFiles = HermesHealth.of(gatewayHome, Clock.system());
      var endpoint =
          new HermesEndpoint(
              GatewayAddress.parse("" + hermes.url()), new SessionToken(hermes.token()));
      var rest = new HermesRest(() -> endpoint, "ledger");
      gateway.start();
      long first = gateway.pid();

      RestartState byProgram =
          restart(
              byFiles,
              new GatewayRestarter(
                  gatewayHome, new HermesRestartSupport(Optional.empty()), Clock.system()));
      assertThat(byProgram.phase()).as(byProgram.message()).isEqualTo(Phase.DONE);
      long second = gateway.pid();
      RestartState byRoute = restart(byUrl(rest), restarter(rest));

      assertThat(byRoute.phase()).as(byRoute.message()).isEqualTo(Phase.DONE);
      assertThat(List.of(first, second, gateway.pid())).doesNotHaveDuplicates();
      assertThat(ledger.resolve("gateway_state.json")).doesNotExist();
    }
  }

  private static HealthSource byUrl(HermesRest rest) {
    var server = new HermesHealth.Server(rest, () -> true, Optional.empty());
    return new HermesHealth(Optional.empty(), Optional.of(server), Clock.system());
  }

  private static GatewayRestarter restarter(HermesRest rest) {
    return new GatewayRestarter(
        Optional.empty(),
        new HermesRestartSupport(Optional.of(() -> rest)),
        () -> RestRestartClaims.at(rest).orElseThrow(),
        Clock.system());
  }

  @Test
  void aGuardByUrlAndOneOnTheMachineSeeEachOthersClaims(RealHermes hermes) throws IOException {
    RestartClaims byUrl = RestRestartClaims.at(rest(hermes)).orElseThrow();
    RestartClaims here =
        new RestartClaims.Local(hermes.home().resolve(RestartClaims.FOLDER), Clock.system());

    // The restarts of other tests have left their claims in this home.
    for (String earlier : here.ages().keySet()) {
      here.remove(earlier);
    }

    assertThat(byUrl.claimUnlessRecent(COOLDOWN)).isEmpty();
    assertThat(here.claimUnlessRecent(COOLDOWN)).isPresent();
    assertThat(here.claimUnlessRecent(Duration.ZERO)).isEmpty();
    assertThat(byUrl.claimUnlessRecent(COOLDOWN)).isPresent();
    assertThat(byUrl.create("restart-1.2")).isFalse();
    byUrl.remove("restart-1.1");
    assertThat(here.ages()).containsOnlyKeys("restart-1.2");
  }

  private static RestartState restart(HealthSource health, GatewayRestarter restarter) {
    try (var loop = new ThreadLoop("restart")) {
      var restart =
          new ManualRestart(loop, Thread::startVirtualThread, health, restarter, () -> true);
      restart.request();
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> restart.state().get().phase() == Phase.ASKING);
      restart.confirm();
      return await()
          .atMost(Duration.ofMinutes(6))
          .until(restart.state()::get, it -> !it.isUnderWay());
    }
  }

  private static HermesRest rest(RealHermes hermes) {
    return new HermesRest(
        GatewayAddress.parse(hermes.url().toString()), new SessionToken(hermes.token()));
  }
}
