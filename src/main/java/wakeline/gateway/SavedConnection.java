package wakeline.gateway;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import wakeline.link.LinkTiming;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;
import wakeline.net.route.DirectRoute;
import wakeline.net.tls.TlsTrust;

/**
 * A gateway as Wakeline remembers it, without its secrets.
 *
 * @param id binds its chats and messages to it
 * @param endpoints are all dialled at once; there is at least one
 * @param profile is the product's profile or identity, or empty for the gateway's own. Neither it
 *     nor the product ever changes, because waiting messages would go to another agent
 * @param addressVersion counts the edits of the endpoints. Secrets and waiting messages belong to
 *     one version
 */
public record SavedConnection(
    String id,
    String name,
    List<Endpoint> endpoints,
    String profile,
    SecuritySettings security,
    LinkTiming timing,
    GatewayProduct product,
    int addressVersion) {

  private static final String DEMO_ID = "demo";

  /** Creates a connection whose endpoints have never been edited. */
  public SavedConnection(
      String id,
      String name,
      List<Endpoint> endpoints,
      String profile,
      SecuritySettings security,
      LinkTiming timing,
      GatewayProduct product) {
    this(id, name, endpoints, profile, security, timing, product, 0);
  }

  public static SavedConnection to(Endpoint endpoint, GatewayProduct product) {
    return withDefaults(UUID.randomUUID().toString(), endpoint, product);
  }

  public static SavedConnection demo(GatewayAddress address, GatewayProduct product) {
    return withDefaults(DEMO_ID, new Endpoint.Direct(address), product).named("Demo");
  }

  private static SavedConnection withDefaults(String id, Endpoint only, GatewayProduct product) {
    var security = SecuritySettings.DEFAULT;
    return new SavedConnection(
        id, only.shortName(), List.of(only), "", security, LinkTiming.DEFAULT, product);
  }

  public boolean isDemo() {
    return id.equals(DEMO_ID);
  }

  public SavedConnection named(String next) {
    return new SavedConnection(
        id, next, endpoints, profile, security, timing, product, addressVersion);
  }

  public SavedConnection with(LinkTiming next) {
    return new SavedConnection(
        id, name, endpoints, profile, security, next, product, addressVersion);
  }

  public SavedConnection with(SecuritySettings next) {
    return new SavedConnection(id, name, endpoints, profile, next, timing, product, addressVersion);
  }

  /** Returns this connection with plain http on the internet allowed to each {@code host:port}. */
  public SavedConnection allowingPlainHttp(Set<String> addresses) {
    return with(security.allowingPlainHttp(addresses));
  }

  /** Returns this connection as an edit of the one that is saved. */
  public SavedConnection replacing(SavedConnection before) {
    boolean sameEndpoints = Set.copyOf(endpoints).equals(Set.copyOf(before.endpoints));
    int version = before.addressVersion + (sameEndpoints ? 0 : 1);
    return new SavedConnection(id, name, endpoints, profile, security, timing, product, version);
  }

  /**
   * Returns the URLs that may not be dialled until the user allows plain http to them, each with
   * the reason. It blocks for a moment to look up their names.
   */
  public Map<GatewayAddress, ConnectFailure> plainHttpRefusals() {
    Map<GatewayAddress, ConnectFailure> refused = new LinkedHashMap<>();
    for (GatewayAddress address : urls()) {
      if (!security.allowsPlainHttp(address)) {
        new DirectRoute(address, TlsTrust.SYSTEM, Map.of())
            .plainHttpRefusal()
            .ifPresent(failure -> refused.put(address, failure));
      }
    }
    return refused;
  }

  /** Returns the endpoints that are URLs. */
  public List<GatewayAddress> urls() {
    return endpoints.stream()
        .flatMap(it -> it instanceof Endpoint.Direct(var url) ? Stream.of(url) : Stream.empty())
        .toList();
  }
}
