package wakeline.desktop.autostart;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import wakeline.io.OperatingSystem;

/** The system's entry that starts the app at login. The app keeps no copy of its state. */
public interface LoginItem {
  /** The argument of a launch that the user did not just ask for. */
  String MINIMIZED = "--minimized";

  /** Whether the system would start this copy of the app. */
  boolean isEnabled() throws IOException;

  void setEnabled(boolean enabled) throws IOException;

  /** Empty if the app runs from neither an installed launcher nor a jar. */
  static Optional<LoginItem> find(Map<String, String> environment, Path home) {
    return LaunchCommand.command(System.getProperties())
        .map(
            command ->
                switch (OperatingSystem.current()) {
                  case LINUX -> new AutostartEntry(environment, home, command);
                  case MAC -> new LaunchAgent(home, command);
                  case WINDOWS -> new RunKey(command);
                });
  }
}
