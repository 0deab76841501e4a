package wakeline.watchdog.file;

import wakeline.io.UserFacingException;

/** A write may have left only part of a file. The message says where its earlier text is. */
public final class PartialWriteException extends UserFacingException {
  public PartialWriteException(String message) {
    super(message);
  }
}
