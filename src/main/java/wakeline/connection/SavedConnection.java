package wakeline.connection;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import wakeline.link.LinkTiming;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;
import wakeline.net.route.DirectRoute;
import wakeline.net.tls.TlsTrust;

/**
 * A gateway as it is remembered, without its secrets.
 *
 * @param id what its chats and messages are bound to
 * @param ways all dialled at once; never empty
 * @param profile the Hermes profile or the Kurahi identity, or empty for the gateway's own. It
 *     never changes, or waiting messages would go to another agent
 * @param product it never changes either
 * @param addressVersion counts the edits of the addresses. Secrets and waiting messages belong to
 *     one version
 */
public record SavedConnection(
    String id,
    String name,
    List<Way> ways,
    String profile,
    Security security,
    LinkTiming timing,
    Product product,
    int addressVersion) {
  private static final String DEMO_ID = "demo";

  /** With addresses that have never been edited. */
  public SavedConnection(
      String id,
      String name,
      List<Way> ways,
      String profile,
      Security security,
      LinkTiming timing,
      Product product) {
    this(id, name, ways, profile, security, timing, product, 0);
  }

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
    return new SavedConnection(id, name, ways, profile, security, next, product, addressVersion);
  }

  /** For one that is not saved yet. */
  public SavedConnection with(Product kind) {
    return new SavedConnection(id, name, ways, profile, security, timing, kind, addressVersion);
  }

  SavedConnection named(String next) {
    return new SavedConnection(id, next, ways, profile, security, timing, product, addressVersion);
  }

  SavedConnection with(Security next) {
    return new SavedConnection(id, name, ways, profile, next, timing, product, addressVersion);
  }

  /** This connection as an edit of the one that is saved. */
  SavedConnection replacing(SavedConnection before) {
    boolean same = Set.copyOf(ways).equals(Set.copyOf(before.ways));
    return new SavedConnection(
        id, name, ways, profile, security, timing, product, before.addressVersion + (same ? 0 : 1));
  }

  /** With the user's permission for plain http on the internet to these {@code host:port}s too. */
  public SavedConnection allowingPlainHttp(Set<String> addresses) {
    Set<String> all = new HashSet<>(security.plainHttp());
    all.addAll(addresses);
    return with(
        new Security(security.signIn(), security.trust(), security.networks(), Set.copyOf(all)));
  }

  /**
   * The URLs that may not be dialled until the user allows plain http to them, each with the
   * reason. This looks up their names, so it blocks for a moment.
   */
  public Map<GatewayAddress, ConnectFailure> awaitingPermission() {
    Map<GatewayAddress, ConnectFailure> refused = new LinkedHashMap<>();
    for (GatewayAddress address : urls()) {
      if (!security.allowsPlainHttp(address)) {
        new DirectRoute(address, TlsTrust.SYSTEM, Map.of())
            .plainHttpRefusal()
            .ifPresent(why -> refused.put(address, why));
      }
    }
    return refused;
  }

  /** The addresses that are URLs. */
  public List<GatewayAddress> urls() {
    return ways.stream()
        .filter(Way.Direct.class::isInstance)
        .map(way -> ((Way.Direct) way).address())
        .toList();
  }
}
