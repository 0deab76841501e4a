package wakeline.watchdog.yaml;

import wakeline.io.UserFacingException;

/** The config file cannot be edited without risk to the rest of it. The message is for the user. */
public final class UnsafeConfigException extends UserFacingException {
  UnsafeConfigException(String reason) {
    super(
        "Wakeline will not edit config.yaml, because " + reason + ". Fix the file by hand first.");
  }

  UnsafeConfigException(int line, String problem) {
    this("line " + line + " " + problem);
  }

  private UnsafeConfigException(String message, UnsafeConfigException cause) {
    super(message, cause);
  }

  /** Names the file, since the settings of a profile can come from more than one. */
  public UnsafeConfigException in(String path) {
    return new UnsafeConfigException(getMessage() + " The file is " + path + ".", this);
  }
}
