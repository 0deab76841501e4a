package wakeline.kurahi;

import wakeline.link.Dialer;
import wakeline.link.Examination;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.TrialDial;
import wakeline.link.TroubleException;

/** One way in to a Kurahi: how to get there, and the token to sign in with. */
public record KurahiEntrance(Route route, OwnerToken token) implements Dialer {
  /** Where Kurahi listens unless it is told otherwise. */
  public static final int USUAL_PORT = 18789;

  /** Never blocks. */
  @Override
  public Socket dial(Listener listener) {
    return new Handshake(this, listener).start();
  }

  /** Tests this way step by step, up to the greeting, and says whether all steps passed. */
  public boolean examine(Examination.Report report) {
    var examination = new Examination(report);
    if (!examination.along(route, passage -> examination.step("Kurahi", () -> identify(passage)))) {
      return false;
    }
    try (var dial = new TrialDial(this, new KurahiProtocol(), Examination.DEADLINE)) {
      return examination.step("WebSocket", dial::awaitOpen)
          && examination.step("Sign-in", dial::awaitGreeting);
    }
  }

  private static String identify(Passage passage) throws TroubleException {
    String version = Json.quote(HealthRoute.anonymous(passage).path("version").asText());
    return "Kurahi " + version + " answers at " + passage.name() + ".";
  }
}
