package wakeline.ui.gateways;

import java.util.List;
import java.util.Optional;
import wakeline.chat.view.PendingDecisions;
import wakeline.connection.Connection;
import wakeline.health.HealthLevel;
import wakeline.inbox.InboxItem;
import wakeline.link.LinkStatus;

/**
 * What the window shows of one live gateway, whether or not it is on screen.
 *
 * @param link has no round trip or countdown, which change too often to be followed for all
 *     gateways
 * @param health empty until the gateway has been checked
 * @param alarmed whether an alarm is active
 * @param checked whether the gateway has been asked what waits since the link came up
 * @param watchProblem why more may wait than is listed although the link is up, or empty
 */
public record GatewaySummary(
    Connection connection,
    LinkStatus link,
    Optional<HealthLevel> health,
    boolean alarmed,
    List<InboxItem> items,
    boolean checked,
    String watchProblem) {

  static GatewaySummary of(Connection connection) {
    LinkStatus link = connection.status().get();
    Optional<PendingDecisions> decisions = connection.chatsIfAny().map(it -> it.decisions().get());
    return new GatewaySummary(
        connection,
        new LinkStatus(link.state(), 0, null, link.failure(), null),
        connection.health().report().get().map(it -> it.report().level()),
        !connection.health().alarms().get().isEmpty(),
        connection.inbox().items().get(),
        decisions.map(PendingDecisions::checked).orElse(true),
        decisions.map(PendingDecisions::problem).orElse(""));
  }

  public String id() {
    return connection.saved().id();
  }

  public String name() {
    return connection.saved().name();
  }

  public boolean isConnected() {
    return link.state() == LinkStatus.State.CONNECTED;
  }

  /** Counts the items that need a decision. */
  public int waiting() {
    return (int) items.stream().filter(it -> it.kind().needsUser()).count();
  }
}
