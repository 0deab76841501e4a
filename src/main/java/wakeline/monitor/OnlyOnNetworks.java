package wakeline.monitor;

import java.util.Optional;
import java.util.Set;
import wakeline.link.GatewayAddress;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/**
 * Opens a route to a plain-http LAN address only on the networks where the user has saved it.
 * Anywhere else, the token would go to whoever has that address there.
 */
public final class OnlyOnNetworks implements Route {
  private final Route route;
  private final GatewayAddress address;
  private final Set<String> identities;
  private final Networks networks;

  /**
   * Takes identities from {@link Networks#identify}. With none, the address was not on a LAN when
   * it was saved, and is tried for as long as that stays so.
   */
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
    if (here.map(identities::contains).orElse(identities.isEmpty())) {
      return route.open();
    }
    String sentence =
        here.isPresent()
            ? "%s is not tried on this network: it uses plain http and was not saved here."
            : "%s is not tried: it was saved on a local network, and its name now leads elsewhere.";
    throw new TroubleException(Trouble.network(sentence.formatted(address.hostAndPort())));
  }
}
