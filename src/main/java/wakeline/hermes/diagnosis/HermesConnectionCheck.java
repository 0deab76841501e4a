package wakeline.hermes.diagnosis;

import java.util.function.Consumer;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.RestExchange;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.diagnosis.RouteTester;
import wakeline.link.diagnosis.TestStep;
import wakeline.link.diagnosis.TrialDial;
import wakeline.net.route.OpenRoute;
import wakeline.net.ws.WebSocketDialer;

/**
 * Tests an endpoint step by step, up to {@code gateway.ready}, and stops at the first failure. It
 * contacts no server but the user's own, and sends credentials only once that is known to be
 * Hermes.
 */
public final class HermesConnectionCheck {
  private final HermesEndpoint endpoint;
  private final RouteTester tester;

  private HermesConnectionCheck(HermesEndpoint endpoint, Consumer<TestStep> report) {
    this.endpoint = endpoint;
    this.tester = new RouteTester(report);
  }

  /** Reports each step as it ends, and returns whether all passed. An interrupt abandons it. */
  public static boolean run(HermesEndpoint endpoint, Consumer<TestStep> report) {
    return new HermesConnectionCheck(endpoint, report).run();
  }

  private boolean run() {
    if (!tester.test(endpoint.route(), this::checkSignIn)) {
      return false;
    }
    try (var dial =
        new TrialDial(
            new WebSocketDialer(endpoint), new HermesProtocol(), RouteTester.STEP_TIMEOUT)) {
      return tester.step("WebSocket", dial::awaitOpen) && tester.step("Ready", dial::awaitGreeting);
    }
  }

  private boolean checkSignIn(OpenRoute openRoute) {
    var rest = new RestExchange(openRoute, endpoint.credentials());
    return tester.step(
            "Hermes",
            () -> {
              rest.status();
              return "Hermes answers at " + openRoute.name() + ".";
            })
        && tester.step(
            "Sign-in",
            () -> {
              rest.checkAccess();
              return "Hermes accepts the sign-in.";
            });
  }
}
