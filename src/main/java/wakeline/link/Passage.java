package wakeline.link;

/**
 * An open {@link Route}.
 *
 * @param address where to connect, which for a tunnel is its local end
 * @param release frees whatever the route holds for this passage, without blocking
 */
public record Passage(GatewayAddress address, Runnable release) implements AutoCloseable {

  @Override
  public void close() {
    release.run();
  }
}
