package wakeline.net;

import wakeline.io.UserFacingException;

/** A {@link ConnectFailure} thrown from blocking code. Its message is the sentence for the user. */
public final class ConnectFailureException extends UserFacingException {
  private final ConnectFailure failure;

  public ConnectFailureException(ConnectFailure failure) {
    super(failure.message());
    this.failure = failure;
  }

  public ConnectFailure failure() {
    return failure;
  }
}
