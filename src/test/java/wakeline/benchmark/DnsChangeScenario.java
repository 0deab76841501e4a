package wakeline.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;

/**
 * A {@link WakeScenario} on a network where the gateway's name leads to another address, as with
 * split DNS or a VPN. The old address is black-holed. A hosts file stands in for DNS, below the
 * JVM's cache.
 */
final class DnsChangeScenario implements RecoveryScenario {
  @Override
  public BenchmarkPart part() {
    return BenchmarkPart.DNS;
  }

  @Override
  public Duration goal() {
    return Duration.ofMillis(1_500);
  }

  @Override
  public int lanes(Contender contender) {
    return contender == Contender.WAKELINE ? 2 : 1;
  }

  @Override
  public Lane open(RealHermes hermes, TrialSetup setup, Resources resources) throws IOException {
    Path hosts = Files.createTempFile("wakeline", ".hosts");
    resources.keep(() -> Files.delete(hosts));
    List<FaultRelay> relays = new ArrayList<>();
    relays.add(resources.keep(setup.relay(hermes)));
    int port = relays.getFirst().url().getPort();
    pointAt(relays.getFirst(), hosts);
    Laptop laptop =
        resources.keep(
            new Laptop(
                ChildProcesses.java(List.of(), Laptop.class, "jdk.net.hosts.file=" + hosts)));
    laptop.connect(setup.contender(), URI.create("http://localhost:" + port), hermes.token());
    return random -> {
      FaultRelay old = relays.getLast();
      InetAddress next =
          InetAddress.ofLiteral(
              "127.0.%d.%d".formatted(1 + relays.size() / 256, relays.size() % 256));
      relays.add(resources.keep(setup.relay(hermes, next, port)));
      return laptop.sleepThrough(
          () -> {
            old.offline(true);
            pointAt(relays.getLast(), hosts);
          },
          random);
    };
  }

  /** Hermes listens on loopback and so takes no other name in the Host header. */
  private static void pointAt(FaultRelay relay, Path hosts) {
    try {
      Files.writeString(hosts, relay.url().getHost() + " localhost\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
