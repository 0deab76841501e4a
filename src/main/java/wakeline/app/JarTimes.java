package wakeline.app;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Properties;

/**
 * Keeps the packaged app's class cache usable on Windows. The JVM rejects the cache unless each jar
 * has the modification time that it had in the build, and an installer can shift those by the time
 * zone. Putting them back lets every later launch use the cache.
 */
final class JarTimes {
  private JarTimes() {}

  /** Does nothing unless the build has recorded a time in {@code wakeline.jarTime}. */
  static void restore(Properties system) {
    String recorded = system.getProperty("wakeline.jarTime");
    if (recorded == null) {
      return;
    }
    FileTime built = FileTime.from(Instant.parse(recorded));
    try {
      for (String name : system.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        Path jar = Path.of(name);
        if (name.endsWith(".jar") && !Files.getLastModifiedTime(jar).equals(built)) {
          Files.setLastModifiedTime(jar, built);
        }
      }
    } catch (IOException _) {
      // In a folder that the user cannot write, the app works and only starts more slowly.
    }
  }
}
