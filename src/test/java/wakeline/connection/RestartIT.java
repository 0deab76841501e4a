package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.health.HealthSource;
import wakeline.health.guard.machine.Claims;
import wakeline.health.guard.machine.Machine;
import wakeline.health.restart.Operator;
import wakeline.health.restart.Restart;
import wakeline.health.restart.RestartState;
import wakeline.health.restart.RestartState.Phase;
import wakeline.hermes.HermesClaims;
import wakeline.hermes.HermesRest;
import wakeline.hermes.SessionToken;
import wakeline.hermes.attach.HermesControls;
import wakeline.hermes.health.HermesHealth;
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
  void byItsProgramAndThenByItsRoute(RealHermes hermes) throws IOException {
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

      var server = new HermesHealth.Server(rest, () -> true, Optional.empty());
      RestartState byRoute =
          restart(
              new HermesHealth(Optional.empty(), Optional.of(server), Clock.system()),
              new Operator(Optional.empty(), new HermesControls(Optional.of(() -> rest))));
      assertThat(byRoute.phase()).as(byRoute.sentence()).isEqualTo(Phase.DONE);
      assertThat(gateway.pid()).isNotIn(first, second);
    }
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
