package wakeline.connection;

import java.util.Map;
import wakeline.connection.setup.WindowAdvice;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.Remedy;

/** Opens gateways as the window and the commands do. */
public final class TestGateways {
  private TestGateways() {}

  public static Gateway withToken(CoreServices core, SavedConnection saved, SessionToken token) {
    var environment =
        new LocalEnvironment(Map.of("WAKELINE_HOME", core.folders().data().toString()));
    return GatewayContext.withToken(
            saved, new GatewayToken(token.value()), environment, Remedy.Advice.NONE)
        .open();
  }

  public static Gateway stored(SavedConnection saved, LocalEnvironment environment) {
    return GatewayContext.stored(saved, environment, new WindowAdvice()).open();
  }
}
