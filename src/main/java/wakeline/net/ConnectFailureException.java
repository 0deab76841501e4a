package wakeline.net;

import java.io.IOException;

/** A {@link ConnectFailure} thrown from blocking code. Its message is the sentence for the user. */
public final class ConnectFailureException extends IOException {
  private final ConnectFailure failure;

  public ConnectFailureException(ConnectFailure failure) {
    super(failure.message());
    this.failure = failure;
  }

  public ConnectFailure failure() {
    return failure;
  }
}
