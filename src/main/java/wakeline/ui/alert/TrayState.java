package wakeline.ui.alert;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.HealthLevel;
import wakeline.link.LinkStatus;
import wakeline.ui.shell.LinkStatusText;

/**
 * What the tray icon shows. The line's shape gives the link, and the badge gives the rest.
 *
 * @param lines the same as text
 */
public record TrayState(Line line, Badge badge, List<String> lines) {
  static final TrayState NO_CONNECTION =
      new TrayState(Line.FLAT, Badge.NONE, List.of("No gateway is open"));

  enum Line {
    AWAKE,
    BROKEN,
    FLAT
  }

  enum Badge {
    NONE,
    DOT,
    TRIANGLE,
    CROSS
  }

  /**
   * Returns the state for an open connection.
   *
   * @param health empty until the gateway has been checked
   * @param alarmed whether an alarm is active
   * @param waiting how many chats wait for the user
   */
  static TrayState of(
      String gateway,
      LinkStatus.State link,
      Optional<HealthLevel> health,
      boolean alarmed,
      int waiting) {
    var lines = new ArrayList<String>();
    lines.add(gateway + ": " + LinkStatusText.stateName(link));
    lines.add("Health: " + health.map(HealthLevel::title).orElse("Not checked yet"));
    if (waiting > 0) {
      lines.add(waiting == 1 ? "1 chat waits for you" : waiting + " chats wait for you");
    }
    Line line =
        switch (link) {
          case CONNECTED -> Line.AWAKE;
          case CONNECTING, DOUBTFUL, RECONNECTING -> Line.BROKEN;
          case REFUSED -> Line.FLAT;
        };
    Badge healthBadge = health.map(it -> badge(it, alarmed)).orElse(Badge.NONE);
    // A request expires within minutes, and a warning may stand for days.
    return new TrayState(
        line, waiting > 0 && healthBadge != Badge.CROSS ? Badge.DOT : healthBadge, lines);
  }

  private static Badge badge(HealthLevel level, boolean alarmed) {
    return switch (level) {
      case RUNNING -> Badge.NONE;
      // Many users never start the messaging gateway, and would see a permanent warning.
      case STOPPED -> alarmed ? Badge.TRIANGLE : Badge.NONE;
      case STARTING, RESTARTING, DEGRADED, UNKNOWN -> Badge.TRIANGLE;
      case WEDGED, MISCONFIGURED, WATCHDOG_KILLED, CRASHED -> Badge.CROSS;
    };
  }
}
