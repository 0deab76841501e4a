package wakeline.connection;

import java.util.List;
import java.util.UUID;
import wakeline.link.GatewayAddress;
import wakeline.link.LinkTiming;

/**
 * A gateway as it is remembered, without its secrets.
 *
 * @param id what its chats and messages are bound to, so that they follow an edited address
 * @param ways all dialled at once; never empty
 * @param profile the Hermes profile or the Kurahi identity, or empty for the gateway's own. It
 *     never changes, or waiting messages would go to another agent
 * @param product it never changes either
 */
public record SavedConnection(
    String id,
    String name,
    List<Way> ways,
    String profile,
    Security security,
    LinkTiming timing,
    Product product) {
  private static final String DEMO_ID = "demo";

  /** To a Hermes. */
  public SavedConnection(
      String id,
      String name,
      List<Way> ways,
      String profile,
      Security security,
      LinkTiming timing) {
    this(id, name, ways, profile, security, timing, Product.HERMES);
  }

  public static SavedConnection to(Way way) {
    return plain(UUID.randomUUID().toString(), way.shortName(), way);
  }

  static SavedConnection demo(GatewayAddress address) {
    return plain(DEMO_ID, "Demo", new Way.Direct(address));
  }

  private static SavedConnection plain(String id, String name, Way way) {
    return new SavedConnection(id, name, List.of(way), "", Security.DEFAULT, LinkTiming.DEFAULT);
  }

  public boolean isDemo() {
    return id.equals(DEMO_ID);
  }

  public SavedConnection with(LinkTiming next) {
    return new SavedConnection(id, name, ways, profile, security, next, product);
  }

  /** For one that is not saved yet. */
  public SavedConnection with(Product kind) {
    return new SavedConnection(id, name, ways, profile, security, timing, kind);
  }

  SavedConnection named(String next) {
    return new SavedConnection(id, next, ways, profile, security, timing, product);
  }

  SavedConnection with(Security next) {
    return new SavedConnection(id, name, ways, profile, next, timing, product);
  }

  /** The addresses that are URLs. */
  public List<GatewayAddress> urls() {
    return ways.stream()
        .filter(Way.Direct.class::isInstance)
        .map(way -> ((Way.Direct) way).address())
        .toList();
  }
}
