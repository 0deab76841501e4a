package wakeline.connection.setup;

import java.util.Locale;
import java.util.function.BiConsumer;
import wakeline.connection.saved.Products;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayProduct;
import wakeline.link.diagnosis.TestStep;

/** Tests a gateway's endpoints step by step. */
public final class ConnectionTester {
  private ConnectionTester() {}

  /** Blocks while it tests every endpoint, and returns whether any reaches the gateway. */
  public static boolean test(Gateway gateway, BiConsumer<Endpoint, TestStep> listener) {
    boolean reached = false;
    for (Endpoint endpoint : gateway.saved().endpoints()) {
      reached |=
          gateway.test(
              endpoint, step -> listener.accept(endpoint, explain(gateway, endpoint, step)));
    }
    return reached;
  }

  /** Advice to check the port and the path would mislead if another product answers there. */
  private static TestStep explain(Gateway gateway, Endpoint endpoint, TestStep step) {
    GatewayProduct expected = gateway.saved().product();
    if (step.ok() || !step.name().equals(expected.label())) {
      return step;
    }
    GatewayProduct found = Products.detect(gateway.route(endpoint), expected.defaultPort());
    // The default product is only assumed, so finding it proves nothing.
    if (found.equals(expected) || found.equals(Products.DEFAULT)) {
      return step;
    }
    return new TestStep(
        step.name(),
        false,
        "This gateway is %s. Save it as a new connection, or give a command --kind %s."
            .formatted(found.label(), found.label().toLowerCase(Locale.ROOT)));
  }
}
