package wakeline.health;

import java.util.List;
import wakeline.link.LinkStatus;

/** What the link itself proves. A link that is down says nothing about the gateway behind it. */
final class LinkRows {
  private LinkRows() {}

  static Report over(Report report, LinkStatus link) {
    Row row = row(link, report.row(Part.GATEWAY_LOOP).verdict());
    Row asked = report.row(Part.LINK);
    if (row.verdict() == Verdict.RUNNING && asked.verdict() == Verdict.RUNNING) {
      return report.with(row.and(asked));
    }
    if (row.verdict() == Verdict.RUNNING || report.row(Part.CHAT_BACKEND).absent()) {
      return report.with(row);
    }
    String cause = "No chat can reach it while the link is down.";
    Row chat = new Row(Part.CHAT_BACKEND, row.verdict(), cause, List.of(), "");
    return report.with(row).and(List.of(chat));
  }

  private static Row row(LinkStatus link, Verdict gateway) {
    String check =
        switch (gateway) {
          case RUNNING, DEGRADED, UNKNOWN ->
              "Test connection, under Connections, finds where the way fails.";
          default -> "The cause may be the gateway itself: see Gateway loop.";
        };
    String cause = link.trouble() == null ? "The link is down." : link.trouble().sentence();
    return switch (link.state()) {
      case CONNECTED -> {
        var answered = new Evidence("WebSocket", "The gateway answers pings.");
        yield new Row(Part.LINK, Verdict.RUNNING, "Connected.", List.of(answered), "");
      }
      case CONNECTING -> new Row(Part.LINK, Verdict.STARTING, "Connecting.", List.of(), "");
      case DOUBTFUL ->
          Row.blind(
              Part.LINK,
              link.trouble() == null ? "The gateway has stopped answering pings." : cause,
              "Wakeline is trying a second connection.");
      case RECONNECTING -> Row.blind(Part.LINK, cause, check + " Wakeline keeps trying.");
      case REFUSED -> Row.blind(Part.LINK, cause, "Sign in again under Connections.");
    };
  }
}
