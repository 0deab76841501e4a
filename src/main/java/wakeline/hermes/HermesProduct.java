package wakeline.hermes;

import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.LocalDetection;
import wakeline.gateway.LocalEnvironment;
import wakeline.hermes.discovery.LocalHermes;
import wakeline.net.GatewayAddress;

/** The Hermes Agent gateway. */
public record HermesProduct() implements GatewayProduct {
  @Override
  public String label() {
    return "Hermes";
  }

  @Override
  public String id() {
    return "HERMES";
  }

  @Override
  public int defaultPort() {
    return GatewayAddress.HERMES_PORT;
  }

  @Override
  public FormLabels formLabels() {
    return new FormLabels(
        "Session token",
        "The HERMES_DASHBOARD_SESSION_TOKEN that Hermes was started with.",
        "Hermes profile");
  }

  @Override
  public boolean hasChat() {
    return true;
  }

  @Override
  public boolean hasSignIn() {
    return true;
  }

  @Override
  public boolean restartsByUrl() {
    return true;
  }

  @Override
  public Gateway open(GatewayContext context) {
    return new HermesGateway(context);
  }

  @Override
  public boolean isInstalled(LocalEnvironment environment) {
    return local(environment, "").isInstalled();
  }

  @Override
  public LocalDetection detectLocally(LocalEnvironment environment) {
    return local(environment, "").detect();
  }

  /** It outlives any one connection, so that editing or testing one does not end its turns. */
  static LocalHermes local(LocalEnvironment environment, String profile) {
    return environment.shared(
        LocalHermes.class,
        profile,
        () -> {
          var local =
              new LocalHermes(environment.variables(), environment.folders().data(), profile);
          environment.onClose(local::close);
          return local;
        });
  }
}
