package wakeline.gateway;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import wakeline.monitor.network.SavedNetworkCheck;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.tls.TlsTrust;

/**
 * How a connection signs in, and where it may do so.
 *
 * @param networks the networks on which each plain-http LAN address may be tried
 * @param plainHttp each {@code host:port} that may use plain http on the internet
 */
public record SecuritySettings(
    SignIn signIn, TlsTrust trust, Set<KnownNetwork> networks, Set<String> plainHttp) {

  public static final SecuritySettings DEFAULT =
      new SecuritySettings(SignIn.TOKEN, TlsTrust.SYSTEM, Set.of());

  /** A sign-in method. The names are stored. */
  public enum SignIn {
    TOKEN,
    PASSWORD,
    BROWSER
  }

  /** A network on which this host is known to be the user's own gateway. */
  public record KnownNetwork(String host, String identity) {}

  public SecuritySettings(SignIn signIn, TlsTrust trust, Set<KnownNetwork> networks) {
    this(signIn, trust, networks, Set.of());
  }

  public boolean usesToken() {
    return signIn == SignIn.TOKEN;
  }

  public boolean allowsPlainHttp(GatewayAddress address) {
    return plainHttp.contains(address.hostAndPort());
  }

  SecuritySettings allowingPlainHttp(Set<String> addresses) {
    Set<String> all = new HashSet<>(plainHttp);
    all.addAll(addresses);
    return new SecuritySettings(signIn, trust, networks, Set.copyOf(all));
  }

  PlainHttpPolicy plainHttpPolicy(GatewayAddress address) {
    Set<String> known =
        networks.stream()
            .filter(it -> it.host().equals(address.host()))
            .map(KnownNetwork::identity)
            .collect(Collectors.toSet());
    return new PlainHttpPolicy(allowsPlainHttp(address), new SavedNetworkCheck(address, known));
  }
}
