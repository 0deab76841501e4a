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
import wakeline.health.HealthEvent;
import wakeline.health.HealthSource;
import wakeline.health.Life;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Verdict;
import wakeline.health.guard.machine.Claims;
import wakeline.health.guard.machine.Machine;
import wakeline.health.restart.Answer;
import wakeline.health.restart.Operator;
import wakeline.health.restart.Restart;
import wakeline.health.restart.RestartState;
import wakeline.health.restart.RestartState.Phase;
import wakeline.hermes.HermesClaims;
import wakeline.hermes.HermesEntrance;
import wakeline.hermes.HermesRest;
import wakeline.hermes.SessionToken;
import wakeline.hermes.attach.HermesControls;
import wakeline.hermes.health.HermesHealth;
import wakeline.host.Site;
import wakeline.link.GatewayAddress;
import wakeline.loop.Clock;
import wakeline.loop.ThreadLoop;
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
              HermesHealth.of(gateway.site(), Clock.system()),
              new Operator(Optional.of(gateway::site), new HermesControls(Optional.empty())));
      assertThat(byProgram.phase()).as(byProgram.sentence()).isEqualTo(Phase.DONE);
      long second = gateway.pid();
      assertThat(second).isNotEqualTo(first);

      // The second time, the gateway is the server's own command, and the server runs no other.
      var pids = new ArrayList<>(List.of(first, second));
      for (int press = 0; press < 2; press++) {
        RestartState byRoute = restart(byUrl(rest), operator(rest));

        assertThat(byRoute.phase()).as(byRoute.sentence()).isEqualTo(Phase.DONE);
        assertThat(gateway.pid()).isNotIn(pids);
        pids.add(gateway.pid());
      }
      assertThat(byUrl(rest).look().traces())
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

      RestartState state = restart(byUrl(rest), operator(rest));

      assertThat(state.phase()).as(state.sentence()).isEqualTo(Phase.DONE);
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
      rest.ask("POST", "/api/gateway/restart", null).orThrow();
      Report running =
          await()
              .atMost(Duration.ofMinutes(3))
              .until(health::look, it -> gateway(it) == Verdict.RUNNING);

      // Nothing awaits the answer, as when Wakeline quits.
      assertThat(operator(rest).ask(running.life())).isInstanceOf(Answer.Begun.class);

      Report report =
          await()
              .atMost(Duration.ofMinutes(2))
              .until(health::look, it -> it.life().exitCode().isPresent());
      assertThat(gateway(report)).as(report.decisive().summary()).isEqualTo(Verdict.RESTARTING);
      assertThat(report.life().stoppedOnPurpose()).isFalse();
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

      Answer answer = operator(rest(hermes).forProfile("ledger")).ask(Life.UNKNOWN);

      assertThat(answer).isInstanceOf(Answer.Refused.class);
      assertThat(answer.sentence()).contains("/srv/other root/profiles/ledger");
    }
  }

  private static Verdict gateway(Report report) {
    return report.row(Part.GATEWAY_LOOP).verdict();
  }

  @Test
  void aStopThatEndedInAKillIsOnPurposeByUrlToo(RealHermes hermes) throws IOException {
    HermesRest rest = rest(hermes);
    HealthSource health = byUrl(rest);
    try (var gateway = new RealGateway(hermes)) {
      gateway.start();
      assertThat(health.look().life().stoppedOnPurpose()).isFalse();
      gateway.freeze();
      rest.ask("POST", "/api/gateway/stop", null).orThrow();
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> Files.exists(hermes.home().resolve(".gateway-planned-stop.json")));
      gateway.kill();
      await()
          .atMost(Duration.ofMinutes(2))
          .until(
              () ->
                  !rest.ask("GET", "/api/actions/gateway-stop/status", null)
                      .orThrow()
                      .path("running")
                      .asBoolean());

      Report report = health.look();

      assertThat(report.verdict()).as(report.decisive().summary()).isEqualTo(Verdict.STOPPED);
      assertThat(report.life().stoppedOnPurpose()).isTrue();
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
      var site = new Site(gateway.site().host(), ledger.toString());
      HealthSource byFiles = HermesHealth.of(site, Clock.system());
      var entrance =
          new HermesEntrance(
              GatewayAddress.parse("" + hermes.url()), new SessionToken(hermes.token()));
      var rest = new HermesRest(() -> entrance, "ledger");
      gateway.start();
      long first = gateway.pid();

      RestartState byProgram =
          restart(
              byFiles, new Operator(Optional.of(() -> site), new HermesControls(Optional.empty())));
      assertThat(byProgram.phase()).as(byProgram.sentence()).isEqualTo(Phase.DONE);
      long second = gateway.pid();
      RestartState byRoute = restart(byUrl(rest), operator(rest));

      assertThat(byRoute.phase()).as(byRoute.sentence()).isEqualTo(Phase.DONE);
      assertThat(List.of(first, second, gateway.pid())).doesNotHaveDuplicates();
      assertThat(ledger.resolve("gateway_state.json")).doesNotExist();
    }
  }

  private static HealthSource byUrl(HermesRest rest) {
    var server = new HermesHealth.Server(rest, () -> true, Optional.empty());
    return new HermesHealth(Optional.empty(), Optional.of(server), Clock.system());
  }

  private static Operator operator(HermesRest rest) {
    return new Operator(Optional.empty(), new HermesControls(Optional.of(() -> rest)));
  }

  @Test
  void aGuardByUrlAndOneOnTheMachineSeeEachOthersClaims(RealHermes hermes) throws IOException {
    Claims byUrl = HermesClaims.at(rest(hermes)).orElseThrow();
    Claims here = Machine.here(Clock.system()).claims(hermes.home() + "/" + Claims.FOLDER);

    assertThat(byUrl.take(COOLDOWN)).isEmpty();
    assertThat(here.take(COOLDOWN)).isPresent();
    assertThat(here.take(Duration.ZERO)).isEmpty();
    assertThat(byUrl.take(COOLDOWN)).isPresent();
    assertThat(byUrl.create("restart-1.2")).isFalse();
    byUrl.remove("restart-1.1");
    assertThat(here.ages()).containsOnlyKeys("restart-1.2");
  }

  private static RestartState restart(HealthSource health, Operator operator) {
    try (var loop = new ThreadLoop("restart")) {
      var restart = new Restart(loop, Thread::startVirtualThread, health, operator, () -> true);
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
