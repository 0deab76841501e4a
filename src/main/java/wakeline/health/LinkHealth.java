package wakeline.health;

import static wakeline.health.Component.LINK;

import java.util.List;
import wakeline.link.LinkStatus;

/** Adds the link's state to a report. A link that is down proves nothing about the gateway. */
final class LinkHealth {
  private LinkHealth() {}

  static HealthReport applyTo(HealthReport report, LinkStatus link) {
    ComponentStatus status = status(link, report.gateway().level());
    ComponentStatus asked = report.status(LINK);
    if (status.level() == HealthLevel.RUNNING && asked.level() == HealthLevel.RUNNING) {
      return report.with(status.and(asked));
    }
    if (status.level() == HealthLevel.RUNNING || report.status(Component.CHAT_BACKEND).absent()) {
      return report.with(status);
    }
    String cause = "No chat can reach it while the link is down.";
    var chat = new ComponentStatus(Component.CHAT_BACKEND, status.level(), cause);
    return report.with(status).and(List.of(chat));
  }

  private static ComponentStatus status(LinkStatus link, HealthLevel gateway) {
    String check =
        switch (gateway) {
          case RUNNING, DEGRADED, UNKNOWN ->
              "Test connection, under Connections, shows where it fails.";
          default -> "The cause may be the gateway itself: see Gateway loop.";
        };
    String cause = link.failure() == null ? "The link is down." : link.failure().message();
    return switch (link.state()) {
      case CONNECTED -> {
        var answered = new Evidence("WebSocket", "The gateway answers pings.");
        yield new ComponentStatus(LINK, HealthLevel.RUNNING, "Connected.", List.of(answered), "");
      }
      case CONNECTING -> new ComponentStatus(LINK, HealthLevel.STARTING, "Connecting.");
      case DOUBTFUL ->
          ComponentStatus.blind(
              LINK,
              link.failure() == null ? "The gateway has stopped answering pings." : cause,
              "Wakeline is trying a second connection.");
      case RECONNECTING -> ComponentStatus.blind(LINK, cause, check + " Wakeline keeps trying.");
      case REFUSED -> ComponentStatus.blind(LINK, cause, "Sign in again under Connections.");
    };
  }
}
