package wakeline.desktop.autostart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import wakeline.io.AtomicFiles;

/** Starts the app through a property list in LaunchAgents, which macOS reads at each login. */
final class LaunchAgent implements LoginItem {
  private static final String LABEL = "app.wakeline.login";

  private final Path file;
  private final List<String> arguments;

  LaunchAgent(Path home, List<String> command) {
    file = home.resolve("Library/LaunchAgents/" + LABEL + ".plist");
    arguments =
        command.stream()
            .map(it -> "<string>" + it.replace("&", "&amp;").replace("<", "&lt;") + "</string>")
            .toList();
  }

  @Override
  public boolean isEnabled() throws IOException {
    return Files.isRegularFile(file)
        && arguments.stream().allMatch(new String(Files.readAllBytes(file), UTF_8)::contains);
  }

  @Override
  public void setEnabled(boolean enabled) throws IOException {
    if (enabled) {
      String plist =
          """
          <?xml version="1.0" encoding="UTF-8"?>
          <plist version="1.0">
          <dict>
            <key>Label</key><string>%s</string>
            <key>ProgramArguments</key><array>%s</array>
            <key>RunAtLoad</key><true/>
            <key>ProcessType</key><string>Interactive</string>
            <key>LimitLoadToSessionType</key><string>Aqua</string>
          </dict>
          </plist>
          """
              .formatted(LABEL, String.join("", arguments));
      AtomicFiles.replace(file, plist.getBytes(UTF_8));
    } else {
      Files.deleteIfExists(file);
    }
  }
}
