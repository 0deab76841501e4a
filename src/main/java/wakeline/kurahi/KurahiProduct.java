package wakeline.kurahi;

import java.nio.file.Path;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayProduct;
import wakeline.kurahi.client.HealthApi;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.kurahi.health.KurahiHome;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/** The Kurahi gateway. */
public record KurahiProduct() implements GatewayProduct {
  @Override
  public String label() {
    return "Kurahi";
  }

  @Override
  public String id() {
    return "KURAHI";
  }

  @Override
  public int defaultPort() {
    return KurahiEndpoint.DEFAULT_PORT;
  }

  @Override
  public FormLabels formLabels() {
    return new FormLabels(
        "Owner token",
        "In Kurahi's secrets/gateway.token. Over SSH or on this computer, leave it empty.",
        "Kurahi identity");
  }

  @Override
  public Gateway open(GatewayContext context) {
    return new KurahiGateway(context);
  }

  @Override
  public boolean answersAt(Route route) throws ConnectFailureException {
    return HealthApi.isKurahi(route);
  }

  @Override
  public boolean usesTokenAtHome() {
    return true;
  }

  @Override
  public boolean ownsHome(Path folder) {
    return KurahiHome.isAt(folder);
  }
}
