package wakeline.health;

import static wakeline.health.Component.LINK;

import java.util.List;
import wakeline.link.LinkStatus;
import wakeline.net.Remedy;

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
    String cause = "Wakeline cannot reach the chat server while the connection is down.";
    var chat = new ComponentStatus(Component.CHAT_BACKEND, status.level(), cause);
    return report.with(status).and(List.of(chat));
  }

  private static ComponentStatus status(LinkStatus link, HealthLevel gateway) {
    String check =
        link.remedy() == Remedy.START_SERVER
            ? "To bring chat back, press “Start it…” in the bottom bar."
            : switch (gateway) {
              case RUNNING, DEGRADED, UNKNOWN ->
                  "To see where the connection fails, open Connections and press Test connection.";
              default ->
                  "The gateway service is not running normally either, so check the gateway's machine.";
            };
    String cause = link.failure() == null ? "The connection is down." : link.failure().message();
    return switch (link.state()) {
      case CONNECTED -> {
        var answered = new Evidence("WebSocket", "The gateway answers pings.");
        yield new ComponentStatus(
            LINK,
            HealthLevel.RUNNING,
            "Wakeline is connected to the gateway.",
            List.of(answered),
            "");
      }
      case CONNECTING ->
          new ComponentStatus(LINK, HealthLevel.STARTING, "Wakeline is connecting to the gateway.");
      case DOUBTFUL ->
          ComponentStatus.blind(
              LINK,
              link.failure() == null ? "The gateway has stopped answering." : cause,
              "Wait a moment. Wakeline is reconnecting.");
      case RECONNECTING -> ComponentStatus.blind(LINK, cause, check + " Wakeline keeps trying.");
      case REFUSED -> ComponentStatus.blind(LINK, cause, "Sign in again under Connections.");
    };
  }
}
