package wakeline.app;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.desktop.autostart.LoginItem;

/** The reason that the window was started. */
enum LaunchReason {
  USUAL,
  DEMO,
  AT_LOGIN;

  /** Returns nothing if the arguments are for a command. */
  static Optional<LaunchReason> of(List<String> arguments) {
    return Optional.ofNullable(
        Map.of(List.of(), USUAL, List.of("--demo"), DEMO, List.of(LoginItem.MINIMIZED), AT_LOGIN)
            .get(arguments));
  }
}
