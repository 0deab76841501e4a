package wakeline.connection;

import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.health.HealthMonitor;
import wakeline.health.SqliteHealthStore;
import wakeline.health.cron.SqliteJobNoteStore;
import wakeline.health.log.LogFollower;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkStatus;
import wakeline.loop.Published;

/** One open connection's health and logs, assembled. */
record HealthServices(
    HealthSources sources, HealthMonitor health, LogFollower logs, ProcessKind processKind) {

  static HealthServices of(
      CoreServices core,
      ConnectionEndpoints endpoints,
      JsonRpcGatewayClient client,
      Published<LinkStatus> link) {
    String id = endpoints.saved().id();
    HealthSources sources =
        switch (endpoints.saved().product()) {
          case HERMES ->
              HealthSources.withLink(
                  endpoints,
                  () -> link.get().state() == LinkStatus.State.CONNECTED,
                  new SqliteJobNoteStore(core.database(), id));
          case KURAHI -> KurahiSources.withLink(endpoints, core.loop(), client);
        };
    var store = new SqliteHealthStore(core.database(), id);
    return new HealthServices(
        sources,
        new HealthMonitor(core.loop(), core.background(), sources.combined(), link, store),
        new LogFollower(core.loop(), core.background(), sources.logs()),
        core.processKind());
  }

  /** Only the window watches: a command that sends a message has no use for a history. */
  void start() {
    if (processKind == ProcessKind.WINDOW) {
      health.start();
    }
  }

  void close() {
    health.close();
    logs.pause();
  }
}
