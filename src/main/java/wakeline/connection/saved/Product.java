package wakeline.connection.saved;

import wakeline.hermes.wire.HermesProtocol;
import wakeline.kurahi.client.HealthApi;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.kurahi.client.KurahiProtocol;
import wakeline.link.WireProtocol;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.route.Route;

/** The kinds of gateway. The names are stored. */
public enum Product {
  HERMES("Hermes", GatewayAddress.HERMES_PORT),
  KURAHI("Kurahi", KurahiEndpoint.DEFAULT_PORT);

  private final String label;
  private final int usualPort;

  Product(String label, int usualPort) {
    this.label = label;
    this.usualPort = usualPort;
  }

  /** Asks the server, which blocks. When it does not answer, its port is all there is to go by. */
  public static Product at(Route route, int port) {
    try {
      return HealthApi.isKurahi(route) ? KURAHI : HERMES;
    } catch (ConnectFailureException silent) {
      return port == KURAHI.usualPort ? KURAHI : HERMES;
    }
  }

  public String label() {
    return label;
  }

  /** What an address that names no port means. */
  public int usualPort() {
    return usualPort;
  }

  public boolean hasChat() {
    return this == HERMES;
  }

  public WireProtocol protocol() {
    return switch (this) {
      case HERMES -> new HermesProtocol();
      case KURAHI -> new KurahiProtocol();
    };
  }
}
