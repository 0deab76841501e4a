package wakeline.ui.chat.composer;

import wakeline.link.CallResult;
import wakeline.ui.kit.Notice;

/** Explains why a call that the user asked for failed. */
public final class FailureNotices {
  private FailureNotices() {}

  /** Builds a message such as "The chat was not renamed" from "chat" and "renamed". */
  public static Notice of(CallResult<?> result, String subject, String participle) {
    return Notice.warn(
        switch (result) {
          case CallResult.Failed<?> failed when failed.isPartlyDone() -> failed.message();
          case CallResult.Failed<?> failed ->
              "The %s was not %s. %s".formatted(subject, participle, failed.message());
          case CallResult.Rejected<?> rejection ->
              "The %s was not %s. %s".formatted(subject, participle, rejection.message());
          case CallResult.NeverSent<?> _ ->
              "The gateway is not connected, so the %s was not %s.".formatted(subject, participle);
          case CallResult.MayHaveArrived<?> _ ->
              "No answer came, so the %s may or may not have been %s."
                  .formatted(subject, participle);
          case CallResult.Ok<?> _ -> throw new IllegalArgumentException("The call worked.");
        });
  }
}
