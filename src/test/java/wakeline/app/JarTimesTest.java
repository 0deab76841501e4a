package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarTimesTest {
  private static final FileTime BUILT = FileTime.from(Instant.parse("2026-01-01T00:00:00Z"));
  private static final FileTime SHIFTED = FileTime.from(Instant.parse("2026-01-01T08:00:00Z"));

  @Test
  void onlyAPackagedAppPutsItsJarsTimesBack(@TempDir Path folder) throws IOException {
    Path first = Files.setLastModifiedTime(Files.createFile(folder.resolve("a b.jar")), SHIFTED);
    Path second = Files.setLastModifiedTime(Files.createFile(folder.resolve("c.jar")), SHIFTED);
    var system = new Properties();
    system.setProperty("java.class.path", first + File.pathSeparator + second);

    JarTimes.restore(system);
    assertThat(Files.getLastModifiedTime(first)).isEqualTo(SHIFTED);

    system.setProperty("wakeline.jarTime", BUILT.toString());
    JarTimes.restore(system);
    assertThat(Files.getLastModifiedTime(first)).isEqualTo(BUILT);
    assertThat(Files.getLastModifiedTime(second)).isEqualTo(BUILT);
  }
}
