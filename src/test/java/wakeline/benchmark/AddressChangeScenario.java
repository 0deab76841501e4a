package wakeline.benchmark;

import static java.time.Duration.ofSeconds;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;

/**
 * A laptop's only address is replaced by another, as on a change of Wi-Fi.
 *
 * <p>The whole part runs in a new network namespace that holds Hermes and the relays. Each laptop
 * has a further one, joined to it by a veth pair. None has a route to anything else, and they all
 * end with their processes.
 */
final class AddressChangeScenario implements RecoveryScenario {
  private static final String UNSHARE = "unshare --map-root-user --net";

  private int networks;

  /** Runs {@link #main} in a namespace, and passes on its times. */
  static void timeInNamespace(int trials, RecoveryTrials.Samples samples)
      throws IOException, InterruptedException {
    try {
      ChildProcesses.run(UNSHARE + " ip link add name near type veth peer name far", "");
    } catch (IOException e) {
      throw new IOException(
          "it needs Linux, unshare, nsenter and ip, and root or unprivileged user namespaces ("
              + e.getMessage()
              + ")");
    }
    Process lab =
        ChildProcesses.java(
                List.of(UNSHARE.split(" ")), AddressChangeScenario.class, "trials=" + trials)
            .start();
    for (String line : lab.inputReader().lines().toList()) {
      String[] words = line.split(" ", 3);
      var setup = new TrialSetup(Contender.valueOf(words[0]), Duration.parse(words[1]));
      samples.add(new AddressChangeScenario(), setup, Duration.parse(words[2]));
    }
    if (lab.waitFor() != 0) {
      throw new IOException("its process failed, and says why above");
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    if (NetworkInterface.getByInetAddress(InetAddress.getLoopbackAddress()) != null) {
      throw new IllegalStateException("This changes interfaces, so it needs a fresh namespace.");
    }
    ChildProcesses.run("ip link set lo up", "");
    try (RealHermes hermes = RealHermes.launch()) {
      new RecoveryTrials(
              Integer.getInteger("trials"),
              (_, setup, time) ->
                  IO.println(setup.contender() + " " + setup.roundTrip() + " " + time))
          .time(hermes, List.of(new AddressChangeScenario()), Contender.values());
    }
  }

  @Override
  public BenchmarkPart part() {
    return BenchmarkPart.ADDRESS;
  }

  @Override
  public Duration goal() {
    return ofSeconds(2);
  }

  @Override
  public int lanes(Contender contender) {
    return contender == Contender.WAKELINE ? 2 : 1;
  }

  @Override
  public Lane open(RealHermes hermes, TrialSetup setup, Resources resources) throws IOException {
    String subnet = "10.18." + ++networks + ".";
    String gateway = subnet + 1;
    Laptop laptop = resources.keep(laptopThatCallsLocalhost(gateway, resources));
    ChildProcesses.run(
        "ip -batch -",
        """
        link add name lan%1$d type veth peer name wlan0 netns %2$d
        address add %3$s/24 dev lan%1$d
        link set lan%1$d up
        """
            .formatted(networks, laptop.pid(), gateway));
    String ipOnLaptop = "nsenter --target " + laptop.pid() + " --net ip -batch -";
    ChildProcesses.run(
        ipOnLaptop,
        "link set lo up\nlink set wlan0 up\naddress add " + subnet + "2/24 dev wlan0\n");
    FaultRelay relay = resources.keep(setup.relay(hermes, InetAddress.ofLiteral(gateway)));
    laptop.connect(
        setup.contender(), URI.create("http://localhost:" + relay.url().getPort()), hermes.token());
    var changes = new AtomicInteger();
    return random -> {
      // Ten quick dials would run into the rate limit, which no real roaming does.
      RecoveryScenario.pause(random, ofSeconds(1), ofSeconds(2));
      int change = changes.getAndIncrement();
      laptop.expectFailure();
      long start = System.nanoTime();
      ChildProcesses.run(
          ipOnLaptop,
          "address del %1$s%2$d/24 dev wlan0\naddress add %1$s%3$d/24 dev wlan0\n"
              .formatted(subnet, 2 + change % 250, 2 + (change + 1) % 250));
      laptop.awaitUsable();
      Duration time = RecoveryScenario.since(start);
      laptop.awaitIdle();
      return time;
    };
  }

  /** Hermes listens on loopback and so takes no other name in the Host header. */
  private static Laptop laptopThatCallsLocalhost(String gateway, Resources resources)
      throws IOException {
    Path hosts =
        Files.writeString(Files.createTempFile("wakeline", ".hosts"), gateway + " localhost\n");
    resources.keep(() -> Files.delete(hosts));
    return new Laptop(
        ChildProcesses.java(
            List.of("unshare", "--net"), Laptop.class, "jdk.net.hosts.file=" + hosts));
  }
}
