package wakeline.health.restart;

import java.time.Duration;
import java.util.function.Supplier;

/** What came of asking for a restart. None of these says that the gateway is back. */
public sealed interface Answer {

  /** For the user. */
  String sentence();

  /** The request was taken. */
  record Taken(String sentence) implements Answer {}

  /**
   * The request was taken, and the restart may need further steps.
   *
   * @param finish takes them, which blocks for up to {@link #PATIENCE}; it is called once
   */
  record Begun(String sentence, Supplier<Answer> finish) implements Answer {
    public static final Duration PATIENCE = Duration.ofMinutes(4);

    /** Blocks, and always comes back. */
    public Answer await() {
      return Errand.run(finish::get, Lost::new, PATIENCE.plusMinutes(1));
    }
  }

  /** The restart was tried and has failed, so the gateway may be down. */
  record Failed(String sentence) implements Answer {}

  /** The request may or may not have arrived, so it must not be sent again. */
  record Lost(String sentence) implements Answer {}

  /** Nothing was restarted. */
  record Refused(String sentence) implements Answer {}
}
