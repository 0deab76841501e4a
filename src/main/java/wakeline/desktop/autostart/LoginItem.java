package wakeline.desktop.autostart;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import wakeline.io.OperatingSystem;

/** Controls the system's entry that starts the app at login. The app keeps no copy of its state. */
public interface LoginItem {
  /** This argument marks a launch that the system made at login. */
  String MINIMIZED = "--minimized";

  /** Returns whether the system would start this copy of the app. */
  boolean isEnabled() throws IOException;

  void setEnabled(boolean enabled) throws IOException;

  /** Returns nothing if the app runs from neither an installed launcher nor a jar. */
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
