package wakeline.link;

/**
 * An open {@link Route}.
 *
 * @param address where to connect, which for a tunnel is its local end
 * @param release frees whatever the route holds for this passage, without blocking
 */
public record Passage(GatewayAddress address, Transport transport, Runnable release)
    implements AutoCloseable {

  /** Straight to the address, with the system's trust and no proxy. */
  public Passage(GatewayAddress address, Runnable release) {
    this(address, Transport.named(address.hostAndPort()), release);
  }

  /** What a sentence calls the far end. */
  public String name() {
    return transport.name();
  }

  @Override
  public void close() {
    release.run();
  }
}
