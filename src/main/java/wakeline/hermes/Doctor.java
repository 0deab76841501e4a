package wakeline.hermes;

import java.util.Optional;
import java.util.function.Consumer;
import wakeline.link.Examination;
import wakeline.link.Passage;
import wakeline.link.TrialDial;
import wakeline.link.Trouble;
import wakeline.link.WebSocketDialer;

/**
 * Tests a way in step by step, up to {@code gateway.ready}, and stops at the first step that fails.
 * It asks no server but the user's own, and sends credentials only once that has proved to be
 * Hermes.
 */
public final class Doctor {
  private final HermesEntrance entrance;
  private final Examination examination;

  /**
   * What one step found.
   *
   * @param name Route, DNS, Connection, Certificate, the product, Sign-in, WebSocket or Ready
   * @param trouble why it failed, where more than the sentence is known
   */
  public record Step(String name, boolean ok, String sentence, Optional<Trouble> trouble) {
    public Step(String name, boolean ok, String sentence) {
      this(name, ok, sentence, Optional.empty());
    }

    /** Of a certificate that the user may choose to accept. */
    public Optional<String> fingerprint() {
      return trouble.flatMap(Trouble::fingerprint);
    }

    /** Hands an examination's findings on as steps. */
    public static Examination.Report to(Consumer<Step> steps) {
      return new Examination.Report() {
        @Override
        public void passed(String step, String sentence) {
          steps.accept(new Step(step, true, sentence));
        }

        @Override
        public void failed(String step, Trouble trouble) {
          steps.accept(new Step(step, false, trouble.sentence(), Optional.of(trouble)));
        }
      };
    }
  }

  private Doctor(HermesEntrance entrance, Consumer<Step> report) {
    this.entrance = entrance;
    this.examination = new Examination(Step.to(report));
  }

  /**
   * Blocks, reports each step as it ends, and says whether all passed. An interrupt abandons it.
   */
  public static boolean examine(HermesEntrance entrance, Consumer<Step> report) {
    return new Doctor(entrance, report).examine();
  }

  private boolean examine() {
    if (!examination.along(entrance.route(), this::signsIn)) {
      return false;
    }
    try (var dial =
        new TrialDial(new WebSocketDialer(entrance), new HermesProtocol(), Examination.DEADLINE)) {
      return examination.step("WebSocket", dial::awaitOpen)
          && examination.step("Ready", dial::awaitGreeting);
    }
  }

  private boolean signsIn(Passage passage) {
    var rest = new RestExchange(RestExchange.http(passage), entrance.credentials());
    return examination.step(
            "Hermes",
            () -> {
              rest.status();
              return "Hermes answers at " + passage.name() + ".";
            })
        && examination.step(
            "Sign-in",
            () -> {
              rest.checkAccess();
              return "Hermes accepts the sign-in.";
            });
  }
}
