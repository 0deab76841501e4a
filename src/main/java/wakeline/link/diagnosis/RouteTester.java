package wakeline.link.diagnosis;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.link.LinkTiming;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** Tests one route with the steps that every product shares. Every call blocks. */
public final class RouteTester {
  public static final Duration STEP_TIMEOUT = LinkTiming.DEFAULT.dialDeadline();

  /** Runs one step, and returns a message that says what it found. */
  public interface Step {
    String run() throws ConnectFailureException;
  }

  private final Consumer<TestStep> listener;

  public RouteTester(Consumer<TestStep> listener) {
    this.listener = listener;
  }

  /** Tests that the route reaches the server, and only then runs the product's own steps. */
  public boolean test(Route route, Predicate<OpenRoute> productSteps) {
    try (OpenRoute openRoute = route.open()) {
      return testReachability(openRoute) && productSteps.test(openRoute);
    } catch (ConnectFailureException e) {
      listener.accept(TestStep.failed("Route", e.failure()));
      return false;
    }
  }

  public boolean step(String name, Step check) {
    try {
      listener.accept(new TestStep(name, true, check.run()));
      return true;
    } catch (ConnectFailureException e) {
      listener.accept(TestStep.failed(name, e.failure()));
      return false;
    }
  }

  private boolean testReachability(OpenRoute openRoute) {
    if (!openRoute.name().equals(openRoute.address().hostAndPort())) {
      // The address is only a tunnel's local end, and opening the tunnel has tested the route.
      return step("Route", () -> openRoute.name() + " accepts connections.");
    }
    try (var probe = new NetworkProbe(openRoute, STEP_TIMEOUT)) {
      return step("DNS", probe::lookUp)
          && step("Connection", probe::connect)
          && (!openRoute.address().secure() || step("Certificate", probe::handshake));
    }
  }
}
