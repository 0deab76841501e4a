package wakeline.benchmark;

import static java.time.Duration.ofMillis;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;

/**
 * A process is suspended, its socket is black-holed meanwhile, and the real monitor has to notice.
 * The sleep is too short for the heartbeat to fall due and do that for it.
 */
final class WakeScenario implements RecoveryScenario {
  @Override
  public BenchmarkPart part() {
    return BenchmarkPart.WAKE;
  }

  @Override
  public Duration goal() {
    return ofMillis(1_500);
  }

  @Override
  public int lanes(Contender contender) {
    return contender == Contender.WAKELINE ? 2 : 1;
  }

  @Override
  public Lane open(RealHermes hermes, TrialSetup setup, Resources resources) throws IOException {
    FaultRelay relay = resources.keep(setup.relay(hermes));
    Laptop laptop = resources.keep(new Laptop(ChildProcesses.java(List.of(), Laptop.class)));
    laptop.connect(setup.contender(), relay.url(), hermes.token());
    return random -> laptop.sleepThrough(relay::cut, random);
  }
}
