package wakeline.ui.alert;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.health.HealthLevel;
import wakeline.link.LinkStatus;
import wakeline.ui.gateways.GatewaySummary;
import wakeline.ui.gateways.InboxCount;
import wakeline.ui.gateways.LinkStatusText;

/**
 * What the tray icon shows. The line's shape gives the link, and the badge gives the rest.
 *
 * @param lines the same as text
 */
public record TrayState(Line line, Badge badge, List<String> lines) {
  private static final TrayState NO_CONNECTION =
      new TrayState(Line.FLAT, Badge.NONE, List.of("No gateway is connected"));

  /** The worst comes last. */
  enum Line {
    AWAKE,
    BROKEN,
    FLAT
  }

  /**
   * The most urgent comes last. A request expires within minutes, and a warning may stand for days.
   */
  enum Badge {
    NONE,
    TRIANGLE,
    DOT,
    CROSS
  }

  public static TrayState of(List<GatewaySummary> gateways) {
    return combine(
        gateways.stream()
            .map(it -> of(it.name(), it.link().state(), it.health(), it.alarmed()))
            .toList(),
        InboxCount.of(gateways));
  }

  /** Shows the worst of the gateways. */
  static TrayState combine(List<TrayState> gateways, InboxCount inbox) {
    if (gateways.isEmpty()) {
      return NO_CONNECTION;
    }
    Stream<Badge> badges =
        Stream.concat(
            gateways.stream().map(TrayState::badge),
            Stream.of(inbox.waiting() > 0 ? Badge.DOT : Badge.NONE));
    Stream<String> inboxLine =
        Stream.of(inbox.text()).filter(it -> !it.isEmpty()).map(it -> "Inbox: " + it);
    return new TrayState(
        Collections.max(gateways.stream().map(TrayState::line).toList()),
        Collections.max(badges.toList()),
        Stream.concat(gateways.stream().flatMap(it -> it.lines().stream()), inboxLine).toList());
  }

  /**
   * Returns the state of one gateway.
   *
   * @param health empty until the gateway has been checked
   * @param alarmed whether an alarm is active
   */
  static TrayState of(
      String gateway, LinkStatus.State link, Optional<HealthLevel> health, boolean alarmed) {
    List<String> lines =
        List.of(
            gateway + ": " + LinkStatusText.stateName(link),
            "Health: " + health.map(HealthLevel::title).orElse("Not checked yet"));
    Line line =
        switch (link) {
          case CONNECTED -> Line.AWAKE;
          case CONNECTING, DOUBTFUL, RECONNECTING -> Line.BROKEN;
          case REFUSED -> Line.FLAT;
        };
    return new TrayState(line, health.map(it -> badge(it, alarmed)).orElse(Badge.NONE), lines);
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
