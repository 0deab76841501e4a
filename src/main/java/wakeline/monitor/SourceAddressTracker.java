package wakeline.monitor;

import java.net.InetAddress;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import wakeline.link.ProbeTrigger;
import wakeline.link.ProbeTrigger.Kind;

/** Follows the local address that one gateway is reached from, for each address family. */
final class SourceAddressTracker {
  private final MachineSensors sensors;
  private final Map<InetAddress, Optional<InetAddress>> sourceByTarget = new LinkedHashMap<>();

  SourceAddressTracker(MachineSensors sensors) {
    this.sensors = sensors;
  }

  /**
   * Takes a look-up's result. A failed look-up, as when the VPN is down, keeps the last targets.
   */
  void setTargets(List<InetAddress> resolved) {
    if (resolved.isEmpty()) {
      return;
    }
    sourceByTarget.keySet().retainAll(resolved);
    for (InetAddress target : resolved) {
      if (sourceByTarget.keySet().stream().noneMatch(t -> t.getClass() == target.getClass())) {
        sourceByTarget.put(target, sensors.sourceToward(target));
      }
    }
  }

  Stream<InetAddress> sources() {
    return sourceByTarget.values().stream().flatMap(Optional::stream);
  }

  /** Returns what changed since the last check. A route may move while its old address remains. */
  Optional<ProbeTrigger> check() {
    String reason = "";
    Set<InetAddress> lost = new HashSet<>();
    for (var entry : sourceByTarget.entrySet()) {
      Optional<InetAddress> now = sensors.sourceToward(entry.getKey());
      Optional<InetAddress> before = entry.setValue(now);
      if (!now.equals(before)) {
        before.filter(old -> !sensors.holds(old)).ifPresent(lost::add);
        reason =
            now.map(source -> "The gateway is now reached from " + source.getHostAddress() + ".")
                .orElse("The route to the gateway is gone.");
      }
    }
    return reason.isEmpty()
        ? Optional.empty()
        : Optional.of(new ProbeTrigger(Kind.NETWORK, reason, lost));
  }
}
