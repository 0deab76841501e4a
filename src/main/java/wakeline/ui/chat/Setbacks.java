package wakeline.ui.chat;

import wakeline.chat.ChatActions;
import wakeline.link.Outcome;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** Puts into words why a call that the user asked for did not work. */
final class Setbacks {
  private Setbacks() {}

  /** Reads as "the {@code subject} was not {@code done}", as in "chat" and "renamed". */
  static Notice of(Outcome<?> outcome, String subject, String done) {
    return new Notice(
        Tone.WARN,
        switch (outcome) {
          case Outcome.Rejected<?> no when no.code() == ChatActions.PARTLY_DONE -> no.message();
          case Outcome.Rejected<?> no ->
              "The %s was not %s. %s".formatted(subject, done, no.message());
          case Outcome.NeverSent<?> _ ->
              "The link is down, so the %s was not %s.".formatted(subject, done);
          case Outcome.MayHaveArrived<?> _ ->
              "No answer came, so the %s may or may not have been %s.".formatted(subject, done);
          case Outcome.Ok<?> _ -> throw new IllegalArgumentException("The call worked.");
        });
  }
}
