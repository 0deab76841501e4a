package wakeline.monitor;

import java.util.Optional;
import java.util.Set;
import wakeline.link.GatewayAddress;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/**
 * Opens a route to a plain-http address only on the networks where the user has saved it. Anywhere
 * else, the token would go to whoever has that address there.
 */
public final class OnlyOnNetworks implements Route {
  private final Route route;
  private final GatewayAddress address;
  private final Set<String> identities;
  private final Networks networks;

  /** Takes the identities that {@link Networks#identify} gave when the address was saved. */
  public OnlyOnNetworks(Route route, GatewayAddress address, Set<String> identities) {
    this(route, address, identities, Networks.system());
  }

  OnlyOnNetworks(Route route, GatewayAddress address, Set<String> identities, Networks networks) {
    this.route = route;
    this.address = address;
    this.identities = Set.copyOf(identities);
    this.networks = networks;
  }

  @Override
  public Passage open() throws TroubleException {
    Optional<String> here = networks.of(address);
    if (here.map(identities::contains).orElse(true)) {
      return route.open();
    }
    String why =
        here.orElseThrow().equals(Networks.PUBLIC)
            ? "is not tried: it uses plain http, and its name now leads to the internet."
            : "is not tried on this network: it uses plain http and was not saved here.";
    throw new TroubleException(
        Trouble.network(
            "%s %s To allow it, tick “Also try its LAN addresses…” under Connections."
                .formatted(address.hostAndPort(), why)));
  }
}
