package wakeline.kurahi.client;

import wakeline.link.Dialer;
import wakeline.link.Examination;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.TrialDial;
import wakeline.link.TroubleException;

/** One way in to a Kurahi: how to get there, and the token to sign in with. */
public record KurahiEndpoint(Route route, OwnerToken token) implements Dialer {
  /** Where Kurahi listens unless it is told otherwise. */
  public static final int DEFAULT_PORT = 18789;

  /** Never blocks. */
  @Override
  public Socket dial(Listener listener) {
    return new KurahiHandshake(this, listener).start();
  }

  /** Tests this way step by step, up to the greeting, and says whether all steps passed. */
  public boolean test(Examination.Report report) {
    var test = new Examination(report);
    if (!test.along(route, passage -> test.step("Kurahi", () -> identify(passage)))) {
      return false;
    }
    try (var dial = new TrialDial(this, new KurahiProtocol(), Examination.DEADLINE)) {
      return test.step("WebSocket", dial::awaitOpen) && test.step("Sign-in", dial::awaitGreeting);
    }
  }

  private static String identify(Passage passage) throws TroubleException {
    String version = KurahiJson.quote(HealthApi.anonymous(passage).path("version").asText());
    return "Kurahi " + version + " answers at " + passage.name() + ".";
  }
}
