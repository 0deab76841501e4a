package wakeline.monitor;

import java.net.InetAddress;
import java.util.Set;
import wakeline.link.AddressScope;
import wakeline.link.GatewayAddress;
import wakeline.link.PlainHttpPolicy;
import wakeline.link.Remedy;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/**
 * Lets a plain-http LAN address be dialled only on the networks where the user has saved it.
 * Anywhere else, the token would go to whoever has that address there.
 */
public final class OnlyOnNetworks implements PlainHttpPolicy.NetworkCheck {
  private final GatewayAddress address;
  private final Set<String> identities;
  private final Networks networks;

  /** Takes the identities that {@link Networks#identify} gave when the address was saved. */
  public OnlyOnNetworks(GatewayAddress address, Set<String> identities) {
    this(address, identities, Networks.system());
  }

  OnlyOnNetworks(GatewayAddress address, Set<String> identities, Networks networks) {
    this.address = address;
    this.identities = Set.copyOf(identities);
    this.networks = networks;
  }

  @Override
  public void check(InetAddress ip) throws TroubleException {
    if (AddressScope.of(ip) == AddressScope.TAILSCALE) {
      // With Tailscale off, the default route would hand it to whatever network this is.
      if (!networks.isTunnelled(ip)) {
        throw new TroubleException(TailscaleCheck.refusal(address));
      }
      return;
    }
    Attachment here = networks.toward(ip, address);
    if (!identities.contains(here.identity())) {
      String why =
          here instanceof Attachment.UnknownRouter
              ? " is not tried: it uses plain http, and Wakeline cannot tell which network this is."
              : " is not tried on this network: it uses plain http and was not saved here.";
      throw new TroubleException(
          Trouble.network(address.hostAndPort() + why).with(Remedy.ALLOW_THIS_NETWORK));
    }
  }
}
