package wakeline.connection.endpoint;

import java.util.function.Consumer;
import wakeline.hermes.diagnosis.HermesConnectionCheck;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;
import wakeline.net.ws.Dialer;

/** One of a connection's ways, joined to its sign-in as its product wants it. */
sealed interface ProductEndpoint permits HermesProductEndpoint, ProductEndpoint.ToKurahi {

  Dialer dialer();

  /** For Hermes's REST API. At any other product's door it leads nowhere, and says why. */
  HermesEndpoint hermes();

  /** Tests the way step by step, and blocks. Returns whether it reaches the gateway. */
  boolean test(Consumer<HermesConnectionCheck.Step> steps);

  /** To a Kurahi. */
  record ToKurahi(KurahiEndpoint entrance) implements ProductEndpoint {
    @Override
    public Dialer dialer() {
      return entrance;
    }

    @Override
    public HermesEndpoint hermes() {
      Route nowhere =
          () -> {
            throw new ConnectFailureException(
                ConnectFailure.network("That takes a Hermes gateway, and this one is Kurahi."));
          };
      return new HermesEndpoint(nowhere, new SessionToken(""));
    }

    @Override
    public boolean test(Consumer<HermesConnectionCheck.Step> steps) {
      return entrance.test(HermesConnectionCheck.Step.to(steps));
    }
  }
}
