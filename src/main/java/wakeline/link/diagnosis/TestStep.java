package wakeline.link.diagnosis;

import java.util.Optional;
import wakeline.net.ConnectFailure;

/**
 * The result of one step of a connection test.
 *
 * @param name is Route, DNS, Connection, Certificate, the product, Sign-in, WebSocket or Ready
 * @param failure is present if more than the message is known about a failure
 */
public record TestStep(String name, boolean ok, String message, Optional<ConnectFailure> failure) {
  public TestStep(String name, boolean ok, String message) {
    this(name, ok, message, Optional.empty());
  }

  static TestStep failed(String name, ConnectFailure failure) {
    return new TestStep(name, false, failure.message(), Optional.of(failure));
  }

  /** Returns the fingerprint of a certificate that the user may choose to trust. */
  public Optional<String> fingerprint() {
    return failure.flatMap(ConnectFailure::fingerprint);
  }
}
