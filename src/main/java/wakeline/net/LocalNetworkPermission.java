package wakeline.net;

import wakeline.io.OperatingSystem;

/**
 * From version 15, macOS keeps an app off the local network until the user allows it. The app sees
 * only that there is no route, or that a {@code .local} name does not exist.
 */
public final class LocalNetworkPermission {
  private LocalNetworkPermission() {}

  /** Returns a sentence to append to such a failure, with a leading space. Only macOS has one. */
  public static String advice(OperatingSystem os) {
    return os == OperatingSystem.MAC
        ? " If it is on your local network, allow Wakeline under System Settings › Privacy & Security › Local Network."
        : "";
  }
}
