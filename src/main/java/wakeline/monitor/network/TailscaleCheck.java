package wakeline.monitor.network;

import java.net.InetAddress;
import wakeline.net.AddressScope;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.HostNames;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;

/**
 * Lets a Tailscale address or name be dialled only through a tunnel. With Tailscale off, the
 * default route and the local DNS server would hand it to whatever network this computer is on.
 */
public final class TailscaleCheck implements PlainHttpPolicy.NetworkCheck {
  private final GatewayAddress address;
  private final NetworkIdentifier networks;

  public TailscaleCheck(GatewayAddress address) {
    this(address, NetworkIdentifier.system());
  }

  TailscaleCheck(GatewayAddress address, NetworkIdentifier networks) {
    this.address = address;
    this.networks = networks;
  }

  @Override
  public void check(InetAddress ip) throws ConnectFailureException {
    boolean tailscale =
        AddressScope.of(ip) == AddressScope.TAILSCALE || HostNames.isTailscale(address.host());
    if (tailscale && !networks.isTunnelled(ip)) {
      throw new ConnectFailureException(refusal(address).with(Remedy.ALLOW_PLAIN_HTTP));
    }
  }

  static ConnectFailure refusal(GatewayAddress address) {
    return ConnectFailure.network(
        address.hostAndPort() + " is not tried outside Tailscale's tunnel. Is Tailscale on?");
  }
}
