package wakeline.benchmark.thinlink;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a class in a JVM that is tuned as the installed app's is, but has no class cache. */
final class AppJvm {
  private static final Path INSTALLER_SCRIPT = Path.of("installer/image.sh");

  private AppJvm() {}

  static ProcessBuilder command(Class<?> main, Path home, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Files.readAllLines(INSTALLER_SCRIPT).stream()
        .map(String::strip)
        .filter(line -> line.matches("-X(X:|m).*"))
        .forEach(line -> command.addAll(List.of(line.split(" +", -1))));
    command.addAll(
        List.of(
            "--enable-native-access=ALL-UNNAMED",
            "-Dglass.platform=Headless",
            "-Dprism.order=sw",
            "-Djavafx.cachedir=" + home.resolve("javafx"),
            "-Djna.tmpdir=" + home.resolve("jna"),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().clear();
    builder.environment().put("LANG", "C.UTF-8");
    builder.environment().put("WAKELINE_HOME", home.resolve("wakeline").toString());
    return builder;
  }
}
