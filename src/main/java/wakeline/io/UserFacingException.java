package wakeline.io;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A failure of blocking code whose message was written for the user: it names the cause and holds
 * no secret. A subclass exists only where a caller reacts to it differently.
 */
public class UserFacingException extends IOException {
  public UserFacingException(String message) {
    super(message);
  }

  public UserFacingException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
