package wakeline.chat.model;

import java.time.Duration;
import java.util.Optional;

/** How long a gateway waits for each kind of answer. Zero means for ever, or that it is unknown. */
public record RequestTimeouts(
    Duration approval, Duration question, Duration sudo, Duration secret) {
  public static final RequestTimeouts UNKNOWN =
      new RequestTimeouts(Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO);

  public Optional<Duration> of(Request request) {
    Duration timeout =
        switch (request) {
          case Request.Approval _ -> approval;
          case Request.Questions _ -> question;
          case Request.Secret it -> it.isSudo() ? sudo : secret;
          case Request.Unanswerable _ -> Duration.ZERO;
        };
    return Optional.of(timeout).filter(Duration::isPositive);
  }
}
