package wakeline.link;

/** One way to reach a gateway: an address, a tunnel, or a process on this computer. */
public interface Route {

  /** Straight to this address. */
  static Route to(GatewayAddress address) {
    return () -> new Passage(address, () -> {});
  }

  /**
   * Makes the way ready for one dial or one request. It blocks, and an interrupt abandons it. No
   * two passages share a connection or a tunnel that may have died in the laptop's sleep.
   */
  Passage open() throws TroubleException;

  /** The same route, whose troubles end with this advice. */
  default Route with(Remedy.Advice advice) {
    return () -> {
      Passage passage = open();
      return new Passage(passage.address(), passage.transport().with(advice), passage.release());
    };
  }
}
