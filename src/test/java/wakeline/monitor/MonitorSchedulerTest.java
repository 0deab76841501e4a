package wakeline.monitor;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.monitor.MonitorScheduler.POLL_INTERVAL;
import static wakeline.monitor.MonitorScheduler.SLOW_POLL_INTERVAL;
import static wakeline.monitor.MonitorScheduler.TICK;

import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.io.OperatingSystem;
import wakeline.link.ProbeTrigger;
import wakeline.link.ProbeTrigger.Kind;
import wakeline.loop.Cancellable;
import wakeline.loop.FakeLoop;
import wakeline.monitor.MachineSnapshot.Address;

class MonitorSchedulerTest {
  private static final InetAddress HOME = InetAddress.ofLiteral("192.0.2.5");
  private static final InetAddress CAFE = InetAddress.ofLiteral("198.51.100.7");

  private final FakeLoop loop = new FakeLoop();
  private final FakeMachine machine = new FakeMachine();
  private final List<Runnable> hung = new ArrayList<>();
  private final List<ProbeTrigger> triggers = new ArrayList<>();
  private boolean probesHang;
  private final MonitorScheduler scheduler =
      new MonitorScheduler(loop, this::runOrHang, machine, OperatingSystem.LINUX);
  private Cancellable watch;

  private final class FakeMachine implements MachineSensors {
    List<Address> addresses = List.of(new Address("wlan0", HOME, true));
    Optional<InetAddress> source = Optional.of(HOME);
    List<InetAddress> gateway = List.of(InetAddress.ofLiteral("203.0.113.1"));
    Duration slept = Duration.ZERO;
    boolean onBattery;
    boolean broken;
    boolean blind;
    int polls;

    @Override
    public MachineSnapshot snapshot() {
      polls++;
      if (broken) {
        throw new UnsatisfiedLinkError("no native library");
      }
      return new MachineSnapshot(blind ? List.of() : addresses, onBattery);
    }

    @Override
    public Duration uptime() {
      return ofSeconds(loop.elapsed().plus(slept).toSeconds());
    }

    @Override
    public List<InetAddress> resolve(String host) {
      return gateway;
    }

    @Override
    public Optional<InetAddress> sourceToward(InetAddress target) {
      return source;
    }

    @Override
    public boolean holds(InetAddress local) {
      return addresses.stream().anyMatch(address -> address.ip().equals(local));
    }
  }

  private void runOrHang(Runnable reading) {
    if (probesHang) {
      hung.add(reading);
    } else {
      reading.run();
    }
  }

  @BeforeEach
  void start() {
    scheduler.start();
    watch = scheduler.watch("gateway.example", triggers::add);
    loop.advance(MonitorScheduler.FIRST_POLL_DELAY);
  }

  private void alsoHas(String adapter, String ip) {
    machine.addresses =
        List.of(
            new Address("wlan0", HOME, true),
            new Address(adapter, InetAddress.ofLiteral(ip), true));
  }

  @Test
  void aLaunchIsSparedOshi() {
    var another = new FakeMachine();
    new MonitorScheduler(loop, Runnable::run, another, OperatingSystem.LINUX).start();
    loop.advance(MonitorScheduler.FIRST_POLL_DELAY.minus(TICK));
    assertThat(another.polls).isZero();
    loop.advance(TICK);
    assertThat(another.polls).isOne();
  }

  @Test
  void aQuietMachineReportsNothing() {
    loop.advance(ofMinutes(50));
    assertThat(triggers).isEmpty();
  }

  @Test
  void aSuspendSeenByTheClockByUptimeAndByTheDesktopIsOneWake() {
    loop.jumpWall(ofMinutes(10));
    machine.slept = ofMinutes(10);
    loop.advance(TICK);
    assertThat(triggers).containsExactly(new ProbeTrigger(Kind.WAKE, "Woke after 10 min."));

    scheduler.onSystemWake();
    loop.advance(ofMinutes(1));
    assertThat(triggers).hasSize(1);
  }

  @Test
  void aSecondSuspendRightAfterTheFirstIsASecondWake() {
    for (int i = 0; i < 2; i++) {
      loop.jumpWall(ofSeconds(30));
      loop.advance(TICK);
    }
    assertThat(triggers).extracting(ProbeTrigger::kind).containsExactly(Kind.WAKE, Kind.WAKE);
  }

  @Test
  void aStoppedProcessWakesAsSoonAsItRuns() {
    loop.jumpBoth(ofSeconds(5));
    loop.settle();
    assertThat(triggers).containsExactly(new ProbeTrigger(Kind.WAKE, "Woke after 5 s."));
  }

  @Test
  void onMacOsTimersThatAppNapDelaysAreNoWakeButASleepDuringANapIs() {
    var mac = new MonitorScheduler(loop, Runnable::run, machine, OperatingSystem.MAC);
    watch.cancel();
    mac.start();
    mac.watch("gateway.example", triggers::add);
    for (int i = 0; i < 20; i++) {
      loop.jumpBoth(ofSeconds(3 + i));
      loop.settle();
    }
    assertThat(triggers).isEmpty();

    loop.jumpBoth(ofSeconds(3));
    loop.jumpWall(ofSeconds(20));
    loop.settle();
    assertThat(triggers).containsExactly(new ProbeTrigger(Kind.WAKE, "Woke after 20 s."));

    loop.jumpBoth(ofMinutes(10));
    loop.settle();
    assertThat(triggers).hasSize(2);
  }

  @Test
  void uptimeAloneRevealsASuspend() {
    machine.slept = Duration.ofHours(3);
    loop.advance(MonitorScheduler.UPTIME_INTERVAL);
    assertThat(triggers).extracting(ProbeTrigger::kind).containsExactly(Kind.WAKE);
  }

  @Test
  void theDesktopsWordAloneIsAWake() {
    scheduler.onSystemWake();
    loop.settle();
    assertThat(triggers).extracting(ProbeTrigger::kind).containsExactly(Kind.WAKE);
  }

  @Test
  void neitherALateTickNorAClockSetBackIsAWake() {
    loop.jumpBoth(ClockSample.MIN_SLEEP.minusMillis(1));
    loop.settle();
    loop.jumpWall(ofMinutes(-50));
    loop.advance(ofSeconds(5));
    assertThat(triggers).isEmpty();
  }

  @Test
  void hungReadingsNeitherPileUpNorStopTheTickNorPassForAWake() {
    probesHang = true;
    loop.advance(ofMinutes(5));
    assertThat(hung).hasSize(3);

    loop.jumpWall(ofSeconds(20));
    machine.source = Optional.empty();
    loop.advance(TICK);
    assertThat(triggers).extracting(ProbeTrigger::kind).containsExactly(Kind.NETWORK, Kind.WAKE);

    loop.advance(ofMinutes(1));
    probesHang = false;
    hung.forEach(Runnable::run);
    loop.advance(ofMinutes(1));
    assertThat(triggers).hasSize(2);
  }

  @Test
  void pollingGoesOnAfterOshiFails() {
    machine.broken = true;
    loop.advance(ofSeconds(10));
    machine.broken = false;
    alsoHas("tun0", "10.8.0.2");
    loop.advance(POLL_INTERVAL);
    assertThat(triggers)
        .containsExactly(
            new ProbeTrigger(Kind.NETWORK, "The network changed: tun0 gained 10.8.0.2."));
  }

  @Test
  void roamingReportsTheLostAddressOnceAndWithinATickEvenWhileHidden() {
    scheduler.setHidden(true);
    machine.addresses = List.of(new Address("wlan0", CAFE, true));
    machine.source = Optional.of(CAFE);
    loop.advance(TICK);
    assertThat(triggers.getFirst())
        .isEqualTo(
            new ProbeTrigger(
                Kind.NETWORK, "The gateway is now reached from 198.51.100.7.", Set.of(HOME)));

    loop.advance(ofMinutes(1));
    assertThat(triggers).flatExtracting(ProbeTrigger::lostAddresses).containsExactly(HOME);
  }

  @Test
  void aRouteThatMovesToAVpnLosesNoAddress() {
    alsoHas("tun0", "10.8.0.2");
    machine.source = Optional.of(InetAddress.ofLiteral("10.8.0.2"));
    loop.advance(TICK);
    assertThat(triggers).isNotEmpty().flatExtracting(ProbeTrigger::lostAddresses).isEmpty();
  }

  @Test
  void theRouteIsStillFollowedWhileTheNameDoesNotResolve() {
    machine.gateway = List.of();
    loop.advance(ofMinutes(2));
    machine.source = Optional.empty();
    loop.advance(TICK);
    assertThat(triggers)
        .extracting(ProbeTrigger::reason)
        .containsExactly("The route to the gateway is gone.");
  }

  @Test
  void newContainersAndLinkLocalAddressesAreNoise() {
    alsoHas("wlan0", "169.254.3.4");
    loop.advance(POLL_INTERVAL);
    alsoHas("awdl0", "fe80::1");
    loop.advance(POLL_INTERVAL);
    alsoHas("docker0", "172.17.0.1");
    loop.advance(POLL_INTERVAL);
    assertThat(triggers).isEmpty();
  }

  @Test
  void aLostAddressIsReportedWhateverItsInterfaceIsCalled() {
    alsoHas("veth3", "172.17.0.1");
    loop.advance(POLL_INTERVAL);
    machine.addresses = List.of(new Address("wlan0", HOME, true));
    loop.advance(POLL_INTERVAL);
    assertThat(triggers)
        .flatExtracting(ProbeTrigger::lostAddresses)
        .containsExactly(InetAddress.ofLiteral("172.17.0.1"));
  }

  @Test
  void aContainerInterfaceThatCarriesTheRouteIsNotNoise() {
    machine.addresses = List.of(new Address("veth0", HOME, true));
    loop.advance(POLL_INTERVAL);
    machine.addresses = List.of(new Address("veth0", HOME, false));
    loop.advance(POLL_INTERVAL);
    assertThat(triggers.getLast())
        .isEqualTo(new ProbeTrigger(Kind.NETWORK, "The network changed: veth0 went down."));
  }

  @Test
  void anEmptyAnswerFromOshiLosesNoAddress() {
    machine.blind = true;
    loop.advance(POLL_INTERVAL);
    assertThat(triggers).isEmpty();
  }

  @Test
  void thePollSlowsOnBatteryAndWhileHidden() {
    assertThat(pollsInAMinute()).isEqualTo(ofMinutes(1).dividedBy(POLL_INTERVAL));
    scheduler.setHidden(true);
    assertThat(pollsInAMinute()).isEqualTo(ofMinutes(1).dividedBy(SLOW_POLL_INTERVAL));

    scheduler.setHidden(false);
    assertThat(scheduler.onMainsPower().get()).isTrue();
    machine.onBattery = true;
    loop.advance(POLL_INTERVAL);
    assertThat(triggers).containsExactly(new ProbeTrigger(Kind.POWER, "Now on battery."));
    assertThat(scheduler.onMainsPower().get()).isFalse();
    assertThat(pollsInAMinute()).isEqualTo(ofMinutes(1).dividedBy(SLOW_POLL_INTERVAL));
  }

  private long pollsInAMinute() {
    machine.polls = 0;
    loop.advance(ofMinutes(1));
    return machine.polls;
  }

  @Test
  void aCancelledWatchHearsNothing() {
    scheduler.onSystemWake();
    watch.cancel();
    loop.advance(ofMillis(500));
    assertThat(triggers).isEmpty();
  }
}
