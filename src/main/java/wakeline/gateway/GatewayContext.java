package wakeline.gateway;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import wakeline.desktop.keychain.MemorySecretStore;
import wakeline.desktop.keychain.SecretStore;
import wakeline.host.GatewayHome;
import wakeline.monitor.network.TailscaleCheck;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;
import wakeline.net.proxy.ProxyResolver;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.Route;

/**
 * Everything that a product needs to reach one gateway.
 *
 * @param secrets may block while it opens the keychain
 * @param signInOwner the connection whose stored sign-in is in use; empty if {@code secrets} is to
 *     get a new one
 * @param plainHttp decides where each URL may be dialled without TLS
 * @param home a home on this computer that the user has named in place of the profile's
 */
public record GatewayContext(
    SavedConnection saved,
    LocalEnvironment environment,
    Supplier<SecretStore> secrets,
    Optional<SavedConnection> signInOwner,
    Function<GatewayAddress, PlainHttpPolicy> plainHttp,
    Remedy.Advice advice,
    Optional<GatewayHome> home) {

  /** Uses the connection's own rules, and its secrets in the keychain. */
  public static GatewayContext stored(
      SavedConnection saved, LocalEnvironment environment, Remedy.Advice advice) {
    return new GatewayContext(
        saved,
        environment,
        environment::keychain,
        Optional.of(saved),
        saved.security()::plainHttpPolicy,
        advice,
        Optional.empty());
  }

  /**
   * Uses a token that was given just now, so it is allowed on any LAN. Of the connection's security
   * settings, only the permissions for plain http apply.
   */
  public static GatewayContext withToken(
      SavedConnection saved,
      GatewayToken token,
      LocalEnvironment environment,
      Remedy.Advice advice) {
    var security = SecuritySettings.DEFAULT.allowingPlainHttp(saved.security().plainHttp());
    var secrets = new MemorySecretStore();
    secrets.put(SecretKind.TOKEN.keyFor(saved), token.value());
    return new GatewayContext(
        saved.with(security),
        environment,
        () -> secrets,
        Optional.empty(),
        address ->
            security.allowsPlainHttp(address)
                ? PlainHttpPolicy.ANYWHERE
                : new PlainHttpPolicy(false, new TailscaleCheck(address)),
        advice,
        Optional.empty());
  }

  /** Returns a context that reads other secrets than the keychain's. */
  public GatewayContext withSecrets(SecretStore other, Optional<SavedConnection> owner) {
    return new GatewayContext(saved, environment, () -> other, owner, plainHttp, advice, home);
  }

  public GatewayContext atHome(GatewayHome named) {
    return new GatewayContext(
        saved, environment, secrets, signInOwner, plainHttp, advice, Optional.of(named));
  }

  public Gateway open() {
    return saved.product().open(this);
  }

  /** Returns the token, or an empty string if there is none. It may block on the keychain. */
  public String token() throws IOException {
    return read(SecretKind.TOKEN);
  }

  /** Returns the route to a URL. It may block on the keychain, which holds the proxy's headers. */
  public Route route(GatewayAddress address) throws IOException {
    return new DirectRoute(
            address,
            saved.security().trust(),
            ProxyHeaders.forAddress(read(SecretKind.HEADERS), address),
            ProxyResolver.system(),
            plainHttp.apply(address))
        .with(advice);
  }

  private String read(SecretKind kind) throws IOException {
    return secrets.get().get(kind.keyFor(saved)).orElse("");
  }
}
