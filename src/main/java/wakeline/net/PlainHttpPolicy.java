package wakeline.net;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which IP addresses a gateway's plain-http connections may go to. Each socket asks about
 * the very addresses that it then dials, so a changing DNS answer cannot bypass the check.
 *
 * @param allowsPublic whether the user has allowed this gateway's address to cross the internet
 * @param localNetwork a further check on LAN and Tailscale addresses
 */
public record PlainHttpPolicy(boolean allowsPublic, NetworkCheck localNetwork) {
  /** This allows loopback, LAN and Tailscale addresses, on any network. */
  public static final PlainHttpPolicy PRIVATE_ONLY = new PlainHttpPolicy(false, _ -> {});

  public static final PlainHttpPolicy ANYWHERE = new PlainHttpPolicy(true, _ -> {});

  /** Refuses an address that may belong to a stranger on the network that this computer is on. */
  @FunctionalInterface
  public interface NetworkCheck {
    void check(InetAddress ip) throws ConnectFailureException;
  }

  /**
   * Returns the addresses that may be dialled, in their order.
   *
   * @throws ConnectFailureException if there is none
   */
  public List<InetAddress> select(GatewayAddress gateway, List<InetAddress> resolved)
      throws ConnectFailureException {
    List<InetAddress> permitted = new ArrayList<>();
    List<ConnectFailureException> refusals = new ArrayList<>();
    for (InetAddress ip : withinScope(resolved, gateway, "leads to the internet")) {
      AddressScope scope = AddressScope.of(ip);
      try {
        if (scope == AddressScope.LAN || scope == AddressScope.TAILSCALE) {
          localNetwork.check(ip);
        }
        permitted.add(ip);
      } catch (ConnectFailureException e) {
        refusals.add(e);
      }
    }
    if (permitted.isEmpty()) {
      throw refusals.getFirst();
    }
    return permitted;
  }

  /** Selects among the proxy's addresses, since the connection to it is not encrypted either. */
  public List<InetAddress> selectProxy(GatewayAddress gateway, List<InetAddress> resolved)
      throws ConnectFailureException {
    return withinScope(resolved, gateway, "its proxy is on the internet");
  }

  /** Fails unless a name may be left to the proxy, whose look-up Wakeline never sees. */
  public void checkUnresolved(GatewayAddress gateway) throws ConnectFailureException {
    if (!allowsPublic) {
      throw refusal(gateway, "only the proxy knows where its name leads");
    }
  }

  private List<InetAddress> withinScope(
      List<InetAddress> resolved, GatewayAddress gateway, String refusalReason)
      throws ConnectFailureException {
    List<InetAddress> within =
        resolved.stream()
            .filter(ip -> allowsPublic || AddressScope.of(ip) != AddressScope.PUBLIC)
            .toList();
    if (within.isEmpty()) {
      throw refusal(gateway, refusalReason);
    }
    return within;
  }

  private static ConnectFailureException refusal(GatewayAddress gateway, String reason) {
    return new ConnectFailureException(
        ConnectFailure.network(
                "Wakeline sends nothing to %s: it uses plain http and %s, so others could read your token or password."
                    .formatted(gateway.hostAndPort(), reason))
            .with(Remedy.ALLOW_PLAIN_HTTP));
  }
}
