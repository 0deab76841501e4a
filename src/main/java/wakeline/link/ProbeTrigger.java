package wakeline.link;

import java.net.InetAddress;
import java.util.Set;

/**
 * A reason to distrust the link now. A hint can hasten a probe or a dial, and never forbids one.
 *
 * @param reason a sentence for the timeline
 * @param lostAddresses local addresses that have vanished
 */
public record ProbeTrigger(Kind kind, String reason, Set<InetAddress> lostAddresses) {

  /** Where the hint came from. */
  public enum Kind {
    WAKE,
    NETWORK,
    POWER,
    FOCUS,
    /** "Retry now", the only hint that dials again after a refusal. */
    USER
  }

  public ProbeTrigger(Kind kind, String reason) {
    this(kind, reason, Set.of());
  }
}
