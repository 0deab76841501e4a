package wakeline.net;

import wakeline.io.UserFacingException;

/** Carries a {@link ConnectFailure} out of blocking code. */
public final class ConnectFailureException extends UserFacingException {
  private final ConnectFailure failure;

  public ConnectFailureException(ConnectFailure failure) {
    super(failure.message());
    this.failure = failure;
  }

  /** Creates a failure of the kind {@link ConnectFailure.Kind#NETWORK}. */
  public ConnectFailureException(String message) {
    this(ConnectFailure.network(message));
  }

  public ConnectFailure failure() {
    return failure;
  }
}
