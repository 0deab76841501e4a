package wakeline.benchmark;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;

/** Who is measured, and over how long a path. */
record TrialSetup(Contender contender, Duration roundTrip) {
  static final List<Duration> ROUND_TRIPS = List.of(Duration.ZERO, Duration.ofMillis(100));

  static List<TrialSetup> at(List<Duration> roundTrips, Contender... contenders) {
    return roundTrips.stream()
        .<TrialSetup>mapMulti(
            (roundTrip, setups) -> {
              for (Contender contender : contenders) {
                setups.accept(new TrialSetup(contender, roundTrip));
              }
            })
        .toList();
  }

  FaultRelay relay(RealHermes hermes) throws IOException {
    return relay(hermes, InetAddress.ofLiteral("127.0.0.1"));
  }

  FaultRelay relay(RealHermes hermes, InetAddress address) throws IOException {
    return relay(hermes, address, 0);
  }

  FaultRelay relay(RealHermes hermes, InetAddress address, int port) throws IOException {
    FaultRelay relay = FaultRelay.start(hermes.url(), address, port);
    relay.latency(roundTrip, Duration.ZERO);
    return relay;
  }
}
