package wakeline.monitor;

import java.net.InetAddress;
import java.util.Set;

/**
 * A reason to doubt an open socket. It is a hint: a false one costs a ping.
 *
 * @param reason a short sentence for the link's timeline
 * @param lostAddresses local addresses that no interface holds any more
 */
public record MachineChange(Kind kind, String reason, Set<InetAddress> lostAddresses) {

  /** What changed. */
  public enum Kind {
    WAKE,
    NETWORK,
    POWER
  }

  public MachineChange {
    lostAddresses = Set.copyOf(lostAddresses);
  }

  static MachineChange of(Kind kind, String reason) {
    return new MachineChange(kind, reason, Set.of());
  }
}
