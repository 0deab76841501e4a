package wakeline.cli.common;

import wakeline.gateway.LocalEnvironment;
import wakeline.net.GatewayAddress;
import wakeline.net.Remedy;

/**
 * Says how to apply each remedy from a terminal.
 *
 * @param saved whether the command was given {@code --connection}
 */
record CommandLineAdvice(boolean saved, LocalEnvironment environment) implements Remedy.Advice {
  @Override
  public String describe(Remedy remedy, GatewayAddress address) {
    return switch (remedy) {
      case NONE, START_SERVER -> "";
      case ALLOW_PLAIN_HTTP ->
          "Use https or SSH. To accept the risk, add --allow-plain-http %s%s."
              .formatted(
                  address.hostAndPort(),
                  saved ? ", or allow it in the window under Connections" : "");
      case ALLOW_THIS_NETWORK -> inTheWindow("tick “Also try its LAN addresses…”");
      case TRUST_CERTIFICATE ->
          inTheWindow("test it and trust its certificate")
              + " If a private CA signed it, you can name the CA's file in SSL_CERT_FILE instead.";
      case SET_ACCESS_HEADERS -> withKeychain("enter the headers");
      case ENTER_TOKEN ->
          saved && environment.hasKeychain()
              ? inTheWindow("enter the HERMES_DASHBOARD_SESSION_TOKEN that Hermes was started with")
              : "Start Hermes with HERMES_DASHBOARD_SESSION_TOKEN set, and put the same token in WAKELINE_TOKEN.";
      case USE_LOGIN -> withKeychain("sign in");
    };
  }

  /** Returns the advice for a refused sign-in that has no specific remedy. */
  String onRefusal() {
    if (!saved) {
      return "Check WAKELINE_TOKEN.";
    }
    return environment.hasKeychain()
        ? inTheWindow("sign in")
        : "There is no keychain to hold the window's secrets, so only WAKELINE_TOKEN can be used.";
  }

  private String withKeychain(String action) {
    return environment.hasKeychain()
        ? inTheWindow(action)
        : "A command reads such secrets only from a keychain, and this computer has none. Use the window instead.";
  }

  private String inTheWindow(String action) {
    return saved
        ? "In the window, under Connections, " + action + "."
        : "Save this address in the window, " + action + " there, and use --connection.";
  }
}
