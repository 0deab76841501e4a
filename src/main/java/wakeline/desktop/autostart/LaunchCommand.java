package wakeline.desktop.autostart;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import wakeline.io.OperatingSystem;

/** Builds the command line that starts this copy of the app. */
final class LaunchCommand {
  private LaunchCommand() {}

  static Optional<List<String>> command(Properties system) {
    String launcher = system.getProperty("jpackage.app-path", "");
    if (!launcher.isEmpty()) {
      return Optional.of(List.of(launcher, LoginItem.MINIMIZED));
    }
    String jar = system.getProperty("java.class.path", "");
    if (!jar.endsWith(".jar") || jar.contains(File.pathSeparator)) {
      return Optional.empty();
    }
    String java = OperatingSystem.current() == OperatingSystem.WINDOWS ? "javaw.exe" : "java";
    return Optional.of(
        List.of(
            Path.of(system.getProperty("java.home", ""), "bin", java).toString(),
            "-jar",
            Path.of(jar).toAbsolutePath().normalize().toString(),
            LoginItem.MINIMIZED));
  }
}
