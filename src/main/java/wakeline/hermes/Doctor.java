package wakeline.hermes;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.link.Checkup;
import wakeline.link.LinkTiming;
import wakeline.link.Passage;
import wakeline.link.TrialDial;
import wakeline.link.TroubleException;
import wakeline.link.WebSocketDialer;

/**
 * Tests a way in step by step, up to {@code gateway.ready}, and stops at the first step that fails.
 * It asks no server but the user's own, and sends credentials only once that has proved to be
 * Hermes.
 */
public final class Doctor {
  private static final Duration DEADLINE = LinkTiming.DEFAULT.dialDeadline();

  private final HermesEntrance entrance;
  private final Consumer<Step> report;

  /**
   * What one step found.
   *
   * @param name Route, DNS, Connection, Certificate, Hermes, Sign-in, WebSocket or Ready
   * @param fingerprint of a certificate that the user may choose to accept
   */
  public record Step(String name, boolean ok, String sentence, Optional<String> fingerprint) {
    public Step(String name, boolean ok, String sentence) {
      this(name, ok, sentence, Optional.empty());
    }
  }

  private interface Check {
    String run() throws TroubleException;
  }

  private Doctor(HermesEntrance entrance, Consumer<Step> report) {
    this.entrance = entrance;
    this.report = report;
  }

  /**
   * Blocks, reports each step as it ends, and says whether all passed. An interrupt abandons it.
   */
  public static boolean examine(HermesEntrance entrance, Consumer<Step> report) {
    return new Doctor(entrance, report).examine();
  }

  private boolean examine() {
    try (Passage passage = entrance.route().open()) {
      if (!reaches(passage) || !signsIn(passage)) {
        return false;
      }
    } catch (TroubleException e) {
      return failed("Route", e);
    }
    try (var dial = new TrialDial(new WebSocketDialer(entrance), new HermesProtocol(), DEADLINE)) {
      return step("WebSocket", dial::awaitOpen) && step("Ready", dial::awaitGreeting);
    }
  }

  private boolean reaches(Passage passage) {
    if (!passage.name().equals(passage.address().hostAndPort())) {
      // The address is only a tunnel's local end, and opening the tunnel has tested the way.
      return step("Route", () -> passage.name() + " accepts connections.");
    }
    try (var checkup = new Checkup(passage, DEADLINE)) {
      return step("DNS", checkup::lookUp)
          && step("Connection", checkup::connect)
          && (!passage.address().secure() || step("Certificate", checkup::shakeHands));
    }
  }

  private boolean signsIn(Passage passage) {
    var rest = new RestExchange(RestExchange.http(passage), entrance.credentials());
    return step(
            "Hermes",
            () -> {
              rest.status();
              return "Hermes answers at " + passage.name() + ".";
            })
        && step(
            "Sign-in",
            () -> {
              rest.checkAccess();
              return "Hermes accepts the sign-in.";
            });
  }

  private boolean step(String name, Check check) {
    try {
      report.accept(new Step(name, true, check.run()));
      return true;
    } catch (TroubleException e) {
      return failed(name, e);
    }
  }

  private boolean failed(String name, TroubleException e) {
    report.accept(new Step(name, false, e.trouble().sentence(), e.trouble().fingerprint()));
    return false;
  }
}
