package wakeline.desktop;

import java.util.List;
import wakeline.io.OperatingSystem;

/** What is running here. */
public final class Versions {
  private Versions() {}

  /** With the version in the jar's manifest. */
  public static String app() {
    String version = Versions.class.getPackage().getImplementationVersion();
    return "Wakeline " + (version == null ? "(not packaged)" : version);
  }

  public static String appAndSystem() {
    return app() + " on " + OperatingSystem.description();
  }

  /** What the window runs on, a line for each part. */
  public static List<String> platform() {
    return List.of(
        "Java " + Runtime.version() + ", " + System.getProperty("java.vendor"),
        "JavaFX " + System.getProperty("javafx.runtime.version"),
        OperatingSystem.description());
  }
}
