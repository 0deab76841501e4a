package wakeline.ui.gateways;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.loop.Published;
import wakeline.ui.kit.FxBridge;

/** Follows every live connection, for the gateway bar, the inbox, the title and the tray. */
public final class GatewayOverview {
  private final FxBridge parent;
  private final ObservableValue<ConnectionManager.State> connections;
  private final ObjectProperty<List<GatewaySummary>> gateways =
      new SimpleObjectProperty<>(List.of());
  private FxBridge bridge;

  public GatewayOverview(Published<ConnectionManager.State> state, FxBridge parent) {
    this.parent = parent;
    bridge = new FxBridge(parent);
    connections = parent.observe(state);
    connections.map(ConnectionManager.State::live).subscribe(this::follow);
  }

  public ObservableValue<ConnectionManager.State> connections() {
    return connections;
  }

  /** The gateways are in the order of their names. */
  public ObservableValue<List<GatewaySummary>> gateways() {
    return gateways;
  }

  public ObservableValue<InboxCount> inboxCount() {
    return gateways.map(InboxCount::of);
  }

  private void follow(List<Connection> live) {
    bridge.close();
    bridge = new FxBridge(parent);
    for (Connection connection : live) {
      watch(connection.status());
      watch(connection.health().report());
      watch(connection.health().alarms());
      watch(connection.inbox().items());
      connection.chatsIfAny().ifPresent(chats -> watch(chats.decisions()));
    }
    update();
  }

  private void watch(Published<?> source) {
    bridge.observe(source).subscribe((_, _) -> update());
  }

  private void update() {
    List<GatewaySummary> next =
        connections.getValue().live().stream().map(GatewaySummary::of).toList();
    if (!next.equals(gateways.get())) {
      gateways.set(next);
    }
  }
}
