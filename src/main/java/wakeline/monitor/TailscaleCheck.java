package wakeline.monitor;

import java.net.InetAddress;
import wakeline.link.AddressScope;
import wakeline.link.GatewayAddress;
import wakeline.link.HostNames;
import wakeline.link.PlainHttpPolicy;
import wakeline.link.Remedy;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;

/**
 * Lets a Tailscale address or name be dialled only through a tunnel. With Tailscale off, the
 * default route and the local DNS server would hand it to whatever network this computer is on.
 */
public final class TailscaleCheck implements PlainHttpPolicy.NetworkCheck {
  private final GatewayAddress address;
  private final Networks networks;

  public TailscaleCheck(GatewayAddress address) {
    this(address, Networks.system());
  }

  TailscaleCheck(GatewayAddress address, Networks networks) {
    this.address = address;
    this.networks = networks;
  }

  @Override
  public void check(InetAddress ip) throws TroubleException {
    boolean tailscale =
        AddressScope.of(ip) == AddressScope.TAILSCALE || HostNames.isTailscale(address.host());
    if (tailscale && !networks.isTunnelled(ip)) {
      throw new TroubleException(refusal(address).with(Remedy.ALLOW_PLAIN_HTTP));
    }
  }

  static Trouble refusal(GatewayAddress address) {
    return Trouble.network(
        address.hostAndPort() + " is not tried outside Tailscale's tunnel. Is Tailscale on?");
  }
}
