package wakeline.connection;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import wakeline.connection.setup.WindowAdvice;
import wakeline.desktop.keychain.MemorySecretStore;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecretKind;
import wakeline.gateway.SecuritySettings;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.Remedy;
import wakeline.net.tls.TlsTrust;

/** Opens gateways as the window and the commands do. */
public final class TestGateways {
  private TestGateways() {}

  public static Gateway withToken(CoreServices core, SavedConnection saved, SessionToken token) {
    return GatewayContext.withToken(
            saved, new GatewayToken(token.value()), environment(core), Remedy.Advice.NONE)
        .open();
  }

  /** Opens a saved connection that has this trust, with its token in memory. */
  public static Gateway trusting(
      CoreServices core, SavedConnection saved, SessionToken token, TlsTrust trust) {
    var secrets = new MemorySecretStore();
    secrets.put(SecretKind.TOKEN.keyFor(saved), token.value());
    var security = new SecuritySettings(SecuritySettings.SignIn.TOKEN, trust, Set.of());
    return GatewayContext.stored(saved.with(security), environment(core), Remedy.Advice.NONE)
        .withSecrets(secrets, Optional.empty())
        .open();
  }

  public static Gateway stored(SavedConnection saved, LocalEnvironment environment) {
    return GatewayContext.stored(saved, environment, new WindowAdvice()).open();
  }

  private static LocalEnvironment environment(CoreServices core) {
    return new LocalEnvironment(Map.of("WAKELINE_HOME", core.folders().data().toString()));
  }
}
