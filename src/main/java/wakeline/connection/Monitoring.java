package wakeline.connection;

import wakeline.chat.sqlite.FrontEnd;
import wakeline.health.HealthMonitor;
import wakeline.health.SqliteHealthStore;
import wakeline.health.cron.SqliteJobNoteStore;
import wakeline.health.log.LogFollower;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkStatus;
import wakeline.loop.Published;

/** One open connection's health and logs, assembled. */
record Monitoring(
    HealthSources sources, HealthMonitor health, LogFollower logs, FrontEnd frontEnd) {

  static Monitoring of(
      Core core, Access access, JsonRpcGatewayClient client, Published<LinkStatus> link) {
    String id = access.saved().id();
    HealthSources sources =
        switch (access.saved().product()) {
          case HERMES ->
              HealthSources.withLink(
                  access,
                  () -> link.get().state() == LinkStatus.State.CONNECTED,
                  new SqliteJobNoteStore(core.database(), id));
          case KURAHI -> KurahiSources.withLink(access, core.loop(), client);
        };
    var store = new SqliteHealthStore(core.database(), id);
    return new Monitoring(
        sources,
        new HealthMonitor(core.loop(), core.background(), sources.whole(), link, store),
        new LogFollower(core.loop(), core.background(), sources.logs()),
        core.frontEnd());
  }

  /** Only the window watches: a command that sends a message has no use for a history. */
  void start() {
    if (frontEnd == FrontEnd.WINDOW) {
      health.start();
    }
  }

  void close() {
    health.close();
    logs.pause();
  }
}
