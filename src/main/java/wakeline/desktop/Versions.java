package wakeline.desktop;

import java.util.List;
import wakeline.io.OperatingSystem;

/** Describes the running app and its platform, for reports. */
public final class Versions {
  private Versions() {}

  /** Returns the app's name with the version from the jar's manifest. */
  public static String app() {
    String version = Versions.class.getPackage().getImplementationVersion();
    return "Wakeline " + (version == null ? "(not packaged)" : version);
  }

  public static String appAndSystem() {
    return app() + " on " + OperatingSystem.description();
  }

  public static List<String> platform() {
    return List.of(
        "Java " + Runtime.version() + ", " + System.getProperty("java.vendor"),
        "JavaFX " + System.getProperty("javafx.runtime.version"),
        OperatingSystem.description());
  }
}
