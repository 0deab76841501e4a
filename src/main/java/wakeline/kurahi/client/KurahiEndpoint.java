package wakeline.kurahi.client;

import java.util.function.Consumer;
import wakeline.io.UntrustedText;
import wakeline.link.diagnosis.RouteTester;
import wakeline.link.diagnosis.TestStep;
import wakeline.link.diagnosis.TrialDial;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.ws.Dialer;

/** The route to a Kurahi, and the token to sign in with. */
public record KurahiEndpoint(Route route, OwnerToken token) implements Dialer {
  public static final int DEFAULT_PORT = 18789;

  /** This never blocks. */
  @Override
  public Socket dial(Listener listener) {
    return new KurahiHandshake(this, listener).start();
  }

  /** Tests the endpoint step by step, up to the greeting, and returns whether all steps passed. */
  public boolean test(Consumer<TestStep> listener) {
    var tester = new RouteTester(listener);
    if (!tester.test(route, openRoute -> tester.step("Kurahi", () -> identify(openRoute)))) {
      return false;
    }
    try (var dial = new TrialDial(this, new KurahiProtocol(), RouteTester.STEP_TIMEOUT)) {
      return tester.step("WebSocket", dial::awaitOpen)
          && tester.step("Sign-in", dial::awaitGreeting);
    }
  }

  private static String identify(OpenRoute openRoute) throws ConnectFailureException {
    String version = UntrustedText.oneLine(HealthApi.anonymous(openRoute).path("version").asText());
    return "Kurahi " + version + " answers at " + openRoute.name() + ".";
  }
}
