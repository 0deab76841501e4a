package wakeline.watchdog;

import java.io.IOException;

/** The config file cannot be edited without risk to the rest of it. The message is for the user. */
public final class UnsafeConfigException extends IOException {
  UnsafeConfigException(String why) {
    super("Wakeline will not edit config.yaml, because " + why + ". Mend the file by hand first.");
  }

  UnsafeConfigException(int line, String problem) {
    this("line " + line + " " + problem);
  }
}
