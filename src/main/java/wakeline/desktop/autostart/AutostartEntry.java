package wakeline.desktop.autostart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import wakeline.io.AtomicFiles;

/** Starts the app through a desktop entry in the XDG autostart folder. */
final class AutostartEntry implements LoginItem {
  /** A desktop's own settings switch an entry off with one of these lines. */
  private static final Set<String> OFF = Set.of("Hidden=true", "X-GNOME-Autostart-enabled=false");

  private final Path file;
  private final String exec;

  AutostartEntry(Map<String, String> environment, Path home, List<String> command) {
    Path config = Path.of(environment.getOrDefault("XDG_CONFIG_HOME", ""));
    file =
        (config.isAbsolute() ? config : home.resolve(".config"))
            .resolve("autostart/wakeline.desktop");
    exec = "Exec=" + command.stream().map(AutostartEntry::quoted).collect(Collectors.joining(" "));
  }

  @Override
  public boolean isEnabled() throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    List<String> lines =
        new String(Files.readAllBytes(file), UTF_8)
            .lines()
            .map(line -> line.strip().replaceFirst(" *= *", "="))
            .toList();
    return lines.contains(exec) && Collections.disjoint(lines, OFF);
  }

  @Override
  public void setEnabled(boolean enabled) throws IOException {
    if (enabled) {
      String entry =
          """
          [Desktop Entry]
          Type=Application
          Name=Wakeline
          Comment=A client for the Hermes Agent gateway
          %s
          Terminal=false
          """
              .formatted(exec);
      AtomicFiles.replace(file, entry.getBytes(UTF_8));
    } else {
      Files.deleteIfExists(file);
    }
  }

  /** The specification escapes twice: once within the quotes, and again as a string value. */
  private static String quoted(String argument) {
    String inner = argument.replaceAll("[\"`$\\\\]", "\\\\$0");
    return '"' + inner.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"';
  }
}
