package wakeline.watchdog.file;

import java.io.IOException;

/** A write may have left only part of a file. The message says where its earlier text is. */
public final class PartialWriteException extends IOException {
  private static final long serialVersionUID = 1;

  public PartialWriteException(String message) {
    super(message);
  }
}
