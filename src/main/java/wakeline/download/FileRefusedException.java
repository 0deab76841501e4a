package wakeline.download;

import java.io.IOException;

/**
 * A file cannot be had, for a reason that the user is shown and that another try would not cure.
 */
public final class FileRefusedException extends IOException {
  public static final String TOO_LARGE = "This file is over the limit of 100 MiB.";

  private static final long serialVersionUID = 1;

  public FileRefusedException(String message) {
    super(message);
  }
}
