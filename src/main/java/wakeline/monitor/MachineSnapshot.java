package wakeline.monitor;

import static java.util.stream.Collectors.toSet;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import wakeline.link.ProbeTrigger;
import wakeline.link.ProbeTrigger.Kind;

/** Holds the machine's addresses and power source at one moment. */
record MachineSnapshot(List<Address> addresses, boolean onBattery) {
  private static final Pattern CONTAINER =
      Pattern.compile(
          "(veth|docker|br-|virbr|vmnet|vboxnet|cni|flannel|cali|podman|lx[cd]br|bridge\\d|vEthernet).*");

  record Address(String adapter, InetAddress ip, boolean up) {
    private boolean isSameAs(Address other) {
      return adapter.equals(other.adapter) && ip.equals(other.ip);
    }
  }

  MachineSnapshot {
    // Link-local addresses come and go with every container and peer-to-peer radio.
    addresses =
        addresses.stream()
            .filter(address -> !address.ip().isLinkLocalAddress())
            .sorted(
                Comparator.comparing(Address::adapter)
                    .thenComparing(address -> address.ip().getHostAddress()))
            .toList();
  }

  /** Leaves out addresses whose loss has already been reported. */
  MachineSnapshot without(Set<InetAddress> lost) {
    return new MachineSnapshot(
        addresses.stream().filter(a -> !lost.contains(a.ip())).toList(), onBattery);
  }

  /**
   * Returns at most one network change and one power change since an earlier snapshot.
   *
   * @param routeSources addresses that a gateway is reached from; their interface is never ignored
   * @param stillHeld confirms that an address is missing. OSHI answers a failed query with an empty
   *     list, and a false loss would abort a healthy socket.
   */
  List<ProbeTrigger> changesSince(
      MachineSnapshot before, Set<InetAddress> routeSources, Predicate<InetAddress> stillHeld) {
    List<Address> lost =
        before.addresses.stream()
            .filter(old -> addresses.stream().noneMatch(now -> now.ip().equals(old.ip())))
            .filter(old -> !stillHeld.test(old.ip()))
            .toList();
    List<String> reasons = new ArrayList<>();
    lost.forEach(old -> reasons.add(old.adapter() + " lost " + old.ip().getHostAddress()));
    for (Address now : addresses) {
      if (!before.addresses.contains(now) && !isNoise(now.adapter(), routeSources)) {
        if (before.addresses.stream().anyMatch(now::isSameAs)) {
          reasons.add(now.adapter() + (now.up() ? " came up" : " went down"));
        } else if (now.up()) {
          reasons.add(now.adapter() + " gained " + now.ip().getHostAddress());
        }
      }
    }

    List<ProbeTrigger> changes = new ArrayList<>();
    if (!reasons.isEmpty()) {
      changes.add(
          new ProbeTrigger(
              Kind.NETWORK, describe(reasons), lost.stream().map(Address::ip).collect(toSet())));
    }
    if (onBattery != before.onBattery) {
      changes.add(
          new ProbeTrigger(Kind.POWER, onBattery ? "Now on battery." : "Now on mains power."));
    }
    return changes;
  }

  private boolean isNoise(String adapter, Set<InetAddress> routeSources) {
    return CONTAINER.matcher(adapter).matches()
        && Collections.disjoint(
            routeSources,
            addresses.stream().filter(a -> a.adapter().equals(adapter)).map(Address::ip).toList());
  }

  private static String describe(List<String> reasons) {
    return "The network changed: "
        + String.join(", ", reasons.stream().distinct().limit(3).toList())
        + ".";
  }
}
