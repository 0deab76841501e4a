package wakeline.connection.setup;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import wakeline.connection.saved.Products;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.SecuritySettings;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.Remedy;

/**
 * What answers at an address.
 *
 * @param signInMethods the likeliest first, or none if Wakeline can find a token by itself
 */
public record GatewayProbe(GatewayProduct product, List<SecuritySettings.SignIn> signInMethods) {
  /** A host that takes longer than this to fail is not there, whichever product is looked for. */
  private static final Duration SLOW_FAILURE = Duration.ofSeconds(4);

  /** Opens the gateway that the typed address would lead to if it were this product's. */
  interface Opener {
    Gateway open(GatewayProduct product) throws IOException;
  }

  /** Tries each product in turn. If none answers, it throws the default product's failure. */
  static GatewayProbe run(Opener opener) throws IOException {
    long startedAt = System.nanoTime();
    try (Gateway usual = opener.open(Products.DEFAULT)) {
      Endpoint endpoint = usual.saved().endpoints().getFirst();
      try {
        return new GatewayProbe(Products.DEFAULT, usual.signInMethods(endpoint));
      } catch (ConnectFailureException e) {
        // A second failed SSH login would count against the user's address.
        boolean reached =
            e.failure().kind() == ConnectFailure.Kind.WRONG_SERVER
                || (endpoint instanceof Endpoint.Direct
                    && e.failure().remedy() == Remedy.NONE
                    && System.nanoTime() - startedAt < SLOW_FAILURE.toNanos());
        return (reached ? other(opener) : Optional.<GatewayProbe>empty()).orElseThrow(() -> e);
      }
    }
  }

  private static Optional<GatewayProbe> other(Opener opener) throws IOException {
    for (GatewayProduct product : Products.ALL) {
      try (Gateway gateway = opener.open(product)) {
        Endpoint endpoint = gateway.saved().endpoints().getFirst();
        if (product.answersAt(gateway.route(endpoint))) {
          return Optional.of(new GatewayProbe(product, gateway.signInMethods(endpoint)));
        }
      } catch (ConnectFailureException silent) {
        // The next product has another port.
      }
    }
    return Optional.empty();
  }
}
