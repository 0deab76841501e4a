package wakeline.connection;

import java.util.List;
import wakeline.chat.ChatService;
import wakeline.connection.saved.SavedConnection;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthMonitor;
import wakeline.health.progress.SqliteProgressLimitStore;
import wakeline.health.progress.TurnMonitor;

/** Joins the watch on a connection's turns to its health, and to the hold on new work. */
final class TurnWatches {
  private TurnWatches() {}

  static TurnMonitor start(
      CoreServices core, SavedConnection saved, ChatService chats, HealthMonitor health) {
    var store = new SqliteProgressLimitStore(core.database(), saved.id());
    var watch = new TurnMonitor(core.loop(), chats.turns(), store);
    watch
        .statuses()
        .subscribe(
            rows -> {
              health.contribute("turns", rows);
              chats.pauseSending(reason(rows));
            });
    return watch;
  }

  private static String reason(List<ComponentStatus> rows) {
    return rows.isEmpty() ? "" : rows.getFirst().summary();
  }
}
