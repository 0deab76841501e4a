package wakeline.io;

import java.util.Locale;

/** The family of systems whose conventions apply. The BSDs follow those of Linux. */
public enum OperatingSystem {
  LINUX,
  MAC,
  WINDOWS;

  public static OperatingSystem current() {
    return fromName(reportedName());
  }

  /** This system's name, version and processor, for a report. */
  public static String description() {
    return String.join(
        " ", reportedName(), System.getProperty("os.version"), System.getProperty("os.arch"));
  }

  public static OperatingSystem fromName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.startsWith("windows")) {
      return WINDOWS;
    }
    return lower.startsWith("mac") ? MAC : LINUX;
  }

  private static String reportedName() {
    return System.getProperty("os.name", "");
  }
}
