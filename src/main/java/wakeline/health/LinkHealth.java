package wakeline.health;

import java.util.List;
import wakeline.link.LinkStatus;

/** What the link itself proves. A link that is down says nothing about the gateway behind it. */
final class LinkHealth {
  private LinkHealth() {}

  static HealthReport applyTo(HealthReport report, LinkStatus link) {
    ComponentStatus status = status(link, report.gateway().level());
    ComponentStatus asked = report.status(Component.LINK);
    if (status.level() == HealthLevel.RUNNING && asked.level() == HealthLevel.RUNNING) {
      return report.with(status.and(asked));
    }
    if (status.level() == HealthLevel.RUNNING || report.status(Component.CHAT_BACKEND).absent()) {
      return report.with(status);
    }
    String cause = "No chat can reach it while the link is down.";
    ComponentStatus chat =
        new ComponentStatus(Component.CHAT_BACKEND, status.level(), cause, List.of(), "");
    return report.with(status).and(List.of(chat));
  }

  private static ComponentStatus status(LinkStatus link, HealthLevel gateway) {
    String check =
        switch (gateway) {
          case RUNNING, DEGRADED, UNKNOWN ->
              "Test connection, under Connections, finds where the way fails.";
          default -> "The cause may be the gateway itself: see Gateway loop.";
        };
    String cause = link.failure() == null ? "The link is down." : link.failure().message();
    return switch (link.state()) {
      case CONNECTED -> {
        var answered = new Evidence("WebSocket", "The gateway answers pings.");
        yield new ComponentStatus(
            Component.LINK, HealthLevel.RUNNING, "Connected.", List.of(answered), "");
      }
      case CONNECTING ->
          new ComponentStatus(Component.LINK, HealthLevel.STARTING, "Connecting.", List.of(), "");
      case DOUBTFUL ->
          ComponentStatus.blind(
              Component.LINK,
              link.failure() == null ? "The gateway has stopped answering pings." : cause,
              "Wakeline is trying a second connection.");
      case RECONNECTING ->
          ComponentStatus.blind(Component.LINK, cause, check + " Wakeline keeps trying.");
      case REFUSED ->
          ComponentStatus.blind(Component.LINK, cause, "Sign in again under Connections.");
    };
  }
}
