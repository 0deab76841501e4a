package wakeline.connection.saved;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import wakeline.gateway.GatewayProduct;
import wakeline.hermes.HermesProduct;
import wakeline.kurahi.KurahiProduct;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/** The list of gateway products. No other class may depend on a product's package. */
public final class Products {
  public static final List<GatewayProduct> ALL = List.of(new HermesProduct(), new KurahiProduct());

  /** Wakeline assumes this product unless something points to another. */
  public static final GatewayProduct DEFAULT = ALL.getFirst();

  private Products() {}

  public static Optional<GatewayProduct> find(Predicate<GatewayProduct> condition) {
    return ALL.stream().filter(condition).findFirst();
  }

  /** Asks the server which product it is, which blocks. If it is silent, its port decides. */
  public static GatewayProduct detect(Route route, int port) {
    try {
      for (GatewayProduct product : ALL) {
        if (product.answersAt(route)) {
          return product;
        }
      }
      return DEFAULT;
    } catch (ConnectFailureException silent) {
      return byPort(port);
    }
  }

  public static GatewayProduct byPort(int port) {
    return find(product -> product.defaultPort() == port).orElse(DEFAULT);
  }
}
