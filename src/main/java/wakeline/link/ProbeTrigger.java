package wakeline.link;

import java.net.InetAddress;
import java.util.Set;

/**
 * A reason to doubt the link now. A trigger can bring a probe or a dial forward and never prevents
 * one, so a false trigger costs only a ping.
 *
 * @param reason a sentence for the timeline
 * @param lostAddresses local addresses that no interface holds any more
 */
public record ProbeTrigger(Kind kind, String reason, Set<InetAddress> lostAddresses) {
  public enum Kind {
    WAKE,
    NETWORK,
    POWER,
    FOCUS,
    /** The user chose "Retry now". No other trigger dials again after a refusal. */
    USER
  }

  public ProbeTrigger {
    lostAddresses = Set.copyOf(lostAddresses);
  }

  public ProbeTrigger(Kind kind, String reason) {
    this(kind, reason, Set.of());
  }

  /** Returns whether this computer may be on another network than before. */
  boolean mayHaveMoved() {
    return kind == Kind.WAKE || kind == Kind.NETWORK;
  }
}
