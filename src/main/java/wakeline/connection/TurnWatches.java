package wakeline.connection;

import java.util.List;
import wakeline.chat.Chats;
import wakeline.health.Health;
import wakeline.health.Row;
import wakeline.health.progress.SqliteLimitStore;
import wakeline.health.progress.TurnWatch;

/** Joins the watch on a connection's turns to its health, and to the hold on new work. */
final class TurnWatches {
  private TurnWatches() {}

  static TurnWatch start(Core core, SavedConnection saved, Chats chats, Health health) {
    var store = new SqliteLimitStore(core.database(), saved.id());
    var watch = new TurnWatch(core.loop(), chats.turns(), store);
    watch
        .findings()
        .subscribe(
            rows -> {
              health.contribute("turns", rows);
              chats.holdNewWork(reason(rows));
            });
    return watch;
  }

  private static String reason(List<Row> rows) {
    return rows.isEmpty() ? "" : rows.getFirst().summary();
  }
}
