package wakeline.connection.saved;

import java.util.Set;
import java.util.stream.Collectors;
import wakeline.net.GatewayAddress;
import wakeline.net.tls.TlsTrust;

/**
 * How a connection proves who we are, and where it may do so.
 *
 * @param networks where each plain-http LAN address may be tried
 * @param plainHttp each {@code host:port} that the user has allowed to use plain http on the
 *     internet
 */
public record SecuritySettings(
    SignIn signIn, TlsTrust trust, Set<KnownNetwork> networks, Set<String> plainHttp) {
  public static final SecuritySettings DEFAULT =
      new SecuritySettings(SignIn.TOKEN, TlsTrust.SYSTEM, Set.of());

  /** A network on which this host is known to be the user's own gateway. */
  public record KnownNetwork(String host, String identity) {}

  public SecuritySettings(SignIn signIn, TlsTrust trust, Set<KnownNetwork> networks) {
    this(signIn, trust, networks, Set.of());
  }

  public boolean allowsPlainHttp(GatewayAddress address) {
    return plainHttp.contains(address.hostAndPort());
  }

  public Set<String> networksOf(GatewayAddress address) {
    return networks.stream()
        .filter(it -> it.host().equals(address.host()))
        .map(KnownNetwork::identity)
        .collect(Collectors.toSet());
  }

  /** A way of signing in. The names are stored. */
  public enum SignIn {
    TOKEN,
    PASSWORD,
    BROWSER
  }
}
