package wakeline.connection.saved;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import wakeline.gateway.Endpoint;
import wakeline.link.LinkTiming;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;
import wakeline.net.route.DirectRoute;
import wakeline.net.tls.TlsTrust;

/**
 * A gateway as it is remembered, without its secrets.
 *
 * @param id what its chats and messages are bound to
 * @param endpoints all dialled at once; never empty
 * @param profile the Hermes profile or the Kurahi identity, or empty for the gateway's own. It
 *     never changes, or waiting messages would go to another agent
 * @param product it never changes either
 * @param addressVersion counts the edits of the addresses. Secrets and waiting messages belong to
 *     one version
 */
public record SavedConnection(
    String id,
    String name,
    List<Endpoint> endpoints,
    String profile,
    SecuritySettings security,
    LinkTiming timing,
    Product product,
    int addressVersion) {
  private static final String DEMO_ID = "demo";

  /** With addresses that have never been edited. */
  public SavedConnection(
      String id,
      String name,
      List<Endpoint> endpoints,
      String profile,
      SecuritySettings security,
      LinkTiming timing,
      Product product) {
    this(id, name, endpoints, profile, security, timing, product, 0);
  }

  /** To a Hermes. */
  public SavedConnection(
      String id,
      String name,
      List<Endpoint> endpoints,
      String profile,
      SecuritySettings security,
      LinkTiming timing) {
    this(id, name, endpoints, profile, security, timing, Product.HERMES);
  }

  public static SavedConnection to(Endpoint endpoint) {
    return plain(UUID.randomUUID().toString(), endpoint.shortName(), endpoint);
  }

  public static SavedConnection demo(GatewayAddress address) {
    return plain(DEMO_ID, "Demo", new Endpoint.Direct(address));
  }

  private static SavedConnection plain(String id, String name, Endpoint endpoint) {
    return new SavedConnection(
        id, name, List.of(endpoint), "", SecuritySettings.DEFAULT, LinkTiming.DEFAULT);
  }

  public boolean isDemo() {
    return id.equals(DEMO_ID);
  }

  public SavedConnection with(LinkTiming next) {
    return new SavedConnection(
        id, name, endpoints, profile, security, next, product, addressVersion);
  }

  /** For one that is not saved yet. */
  public SavedConnection with(Product kind) {
    return new SavedConnection(
        id, name, endpoints, profile, security, timing, kind, addressVersion);
  }

  SavedConnection named(String next) {
    return new SavedConnection(
        id, next, endpoints, profile, security, timing, product, addressVersion);
  }

  public SavedConnection with(SecuritySettings next) {
    return new SavedConnection(id, name, endpoints, profile, next, timing, product, addressVersion);
  }

  /** This connection as an edit of the one that is saved. */
  public SavedConnection replacing(SavedConnection before) {
    boolean same = Set.copyOf(endpoints).equals(Set.copyOf(before.endpoints));
    return new SavedConnection(
        id,
        name,
        endpoints,
        profile,
        security,
        timing,
        product,
        before.addressVersion + (same ? 0 : 1));
  }

  /** With the user's permission for plain http on the internet to these {@code host:port}s too. */
  public SavedConnection allowingPlainHttp(Set<String> addresses) {
    Set<String> all = new HashSet<>(security.plainHttp());
    all.addAll(addresses);
    return with(
        new SecuritySettings(
            security.signIn(), security.trust(), security.networks(), Set.copyOf(all)));
  }

  /**
   * The URLs that may not be dialled until the user allows plain http to them, each with the
   * reason. This looks up their names, so it blocks for a moment.
   */
  public Map<GatewayAddress, ConnectFailure> plainHttpRefusals() {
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
    return endpoints.stream()
        .filter(Endpoint.Direct.class::isInstance)
        .map(endpoint -> ((Endpoint.Direct) endpoint).address())
        .toList();
  }
}
