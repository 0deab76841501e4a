package wakeline.connection.setup;

import wakeline.net.GatewayAddress;
import wakeline.net.Remedy;

/** Says where in the window each remedy is applied. */
public final class WindowAdvice implements Remedy.Advice {
  @Override
  public String describe(Remedy remedy, GatewayAddress address) {
    return switch (remedy) {
      case NONE, START_SERVER -> "";
      case ALLOW_PLAIN_HTTP -> "Under Connections, change to https or SSH, or allow plain http.";
      case ALLOW_THIS_NETWORK ->
          "To allow it, tick “Also try its LAN addresses…” under Connections.";
      case TRUST_CERTIFICATE -> "In the connection's settings, trust it or choose its CA file.";
      case SET_ACCESS_HEADERS ->
          "Enter them in the connection's settings, under “Certificates and access proxy”.";
      case ENTER_TOKEN ->
          "Start Hermes with HERMES_DASHBOARD_SESSION_TOKEN set, and enter that token.";
      case USE_LOGIN -> "Under “Sign in with”, choose Password or Browser.";
    };
  }
}
