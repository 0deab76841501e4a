package wakeline.benchmark.packaged;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What jpackage made on Linux: a runtime, jars, and the launcher's list of options. */
final class AppImage {
  private AppImage() {}

  /** Runs one of this JVM's classes with the runtime, jars, options and cache of the launcher. */
  static List<String> commandFor(Path launcher, Class<?> main) throws IOException {
    Path lib = launcher.toAbsolutePath().getParent().resolveSibling("lib");
    Path app = lib.resolve("app");
    List<String> command = new ArrayList<>(List.of(lib.resolve("runtime/bin/java").toString()));
    List<String> jars = new ArrayList<>();
    for (String line : Files.readAllLines(app.resolve(launcher.getFileName() + ".cfg"))) {
      String value = line.substring(line.indexOf('=') + 1).replace("$APPDIR", app.toString());
      if (line.startsWith("java-options=")) {
        command.add(value);
      } else if (line.startsWith("app.classpath=")) {
        jars.add(value);
      }
    }
    // Last, or the cache would be refused and our copies of the app's classes would be the ones
    // run.
    jars.add(System.getProperty("java.class.path"));
    command.addAll(
        List.of("-XX:AOTMode=on", "-cp", String.join(File.pathSeparator, jars), main.getName()));
    return command;
  }
}
