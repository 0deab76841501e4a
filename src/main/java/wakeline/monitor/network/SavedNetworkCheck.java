package wakeline.monitor.network;

import java.net.InetAddress;
import java.util.Set;
import wakeline.net.AddressScope;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;

/**
 * Lets a plain-http LAN address be dialled only on the networks where the user has saved it.
 * Anywhere else, the token would go to whoever has that address there.
 */
public final class SavedNetworkCheck implements PlainHttpPolicy.NetworkCheck {
  private final GatewayAddress address;
  private final Set<String> savedKeys;
  private final NetworkIdentifier networks;

  /**
   * Takes the identities that {@link NetworkIdentifier#identify} gave when the address was saved.
   */
  public SavedNetworkCheck(GatewayAddress address, Set<String> savedKeys) {
    this(address, savedKeys, NetworkIdentifier.system());
  }

  SavedNetworkCheck(GatewayAddress address, Set<String> savedKeys, NetworkIdentifier networks) {
    this.address = address;
    this.savedKeys = Set.copyOf(savedKeys);
    this.networks = networks;
  }

  @Override
  public void check(InetAddress ip) throws ConnectFailureException {
    if (AddressScope.of(ip) == AddressScope.TAILSCALE) {
      // With Tailscale off, the default route would hand it to whatever network this is.
      if (!networks.isTunnelled(ip)) {
        throw new ConnectFailureException(TailscaleCheck.refusal(address));
      }
      return;
    }
    NetworkIdentity here = networks.toward(ip, address);
    if (!savedKeys.contains(here.key())) {
      String reason =
          here instanceof NetworkIdentity.UnknownRouter
              ? " is not tried: it uses plain http, and Wakeline cannot tell which network this is."
              : " is not tried on this network: it uses plain http and was not saved here.";
      throw new ConnectFailureException(
          ConnectFailure.network(address.hostAndPort() + reason).with(Remedy.ALLOW_THIS_NETWORK));
    }
  }
}
