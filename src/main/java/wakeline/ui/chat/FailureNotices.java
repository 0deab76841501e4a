package wakeline.ui.chat;

import wakeline.chat.ChatActions;
import wakeline.link.Outcome;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** Puts into words why a call that the user asked for did not work. */
final class FailureNotices {
  private FailureNotices() {}

  /** Reads as "the {@code subject} was not {@code done}", as in "chat" and "renamed". */
  static Notice of(Outcome<?> result, String subject, String participle) {
    return new Notice(
        Tone.WARN,
        switch (result) {
          case Outcome.Rejected<?> rejection when rejection.code() == ChatActions.PARTLY_DONE ->
              rejection.message();
          case Outcome.Rejected<?> rejection ->
              "The %s was not %s. %s".formatted(subject, participle, rejection.message());
          case Outcome.NeverSent<?> _ ->
              "The link is down, so the %s was not %s.".formatted(subject, participle);
          case Outcome.MayHaveArrived<?> _ ->
              "No answer came, so the %s may or may not have been %s."
                  .formatted(subject, participle);
          case Outcome.Ok<?> _ -> throw new IllegalArgumentException("The call worked.");
        });
  }
}
