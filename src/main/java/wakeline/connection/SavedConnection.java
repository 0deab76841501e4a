package wakeline.connection;

import java.util.UUID;
import wakeline.link.GatewayAddress;
import wakeline.link.LinkTiming;

/**
 * A gateway as it is remembered, without its secret.
 *
 * @param id what its chats and messages are bound to, so that they follow an edited address
 */
public record SavedConnection(String id, String name, GatewayAddress address, LinkTiming timing) {
  /** The built-in gateway, whose port changes at each launch. */
  private static final String DEMO_ID = "demo";

  public static SavedConnection to(GatewayAddress address) {
    return new SavedConnection(
        UUID.randomUUID().toString(), address.hostAndPort(), address, LinkTiming.DEFAULT);
  }

  static SavedConnection demo(GatewayAddress address) {
    return new SavedConnection(DEMO_ID, "Demo", address, LinkTiming.DEFAULT);
  }

  public boolean isDemo() {
    return id.equals(DEMO_ID);
  }
}
