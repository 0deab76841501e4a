package wakeline.connection.endpoint;

import java.util.List;
import java.util.function.Consumer;
import wakeline.connection.saved.Product;
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.ws.Dialer;
import wakeline.net.ws.WebSocketDialer;

/** To a Hermes, which must have the profile if one is named. */
record HermesProductEndpoint(LazyEndpoint entrance, String profile) implements ProductEndpoint {

  @Override
  public Dialer dialer() {
    return new WebSocketDialer(hermes());
  }

  @Override
  public HermesEndpoint hermes() {
    return entrance.asEntrance();
  }

  @Override
  public boolean test(Consumer<HermesConnectionCheck.Step> steps) {
    try {
      return HermesConnectionCheck.run(entrance.resolve(), step -> steps.accept(namingKurahi(step)))
          && (profile.isEmpty() || hasProfile(steps));
    } catch (ConnectFailureException e) {
      steps.accept(new HermesConnectionCheck.Step("Setup", false, e.failure().message()));
      return false;
    }
  }

  /** Checking the port and the path is the wrong advice when it is the kind that is wrong. */
  private HermesConnectionCheck.Step namingKurahi(HermesConnectionCheck.Step step) {
    boolean kurahi =
        !step.ok()
            && step.name().equals(Product.HERMES.label())
            && Product.at(entrance, GatewayAddress.HERMES_PORT) == Product.KURAHI;
    return kurahi
        ? new HermesConnectionCheck.Step(
            step.name(),
            false,
            "This gateway is Kurahi. Save a new connection with that kind, or give a command --kind kurahi.")
        : step;
  }

  private boolean hasProfile(Consumer<HermesConnectionCheck.Step> steps)
      throws ConnectFailureException {
    List<String> profiles = new HermesRest(this::hermes).profiles();
    boolean found = profiles.contains(profile);
    steps.accept(
        new HermesConnectionCheck.Step(
            "Profile",
            found,
            found
                ? "The gateway has the profile " + profile + "."
                : "The gateway has no profile %s. It has: %s."
                    .formatted(profile, String.join(", ", profiles))));
    return found;
  }
}
