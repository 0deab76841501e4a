package wakeline.connection;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.health.Component;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.hermes.chat.ServerBootTracker;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.store.Database;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.BootState;
import wakeline.watchdog.pending.PendingRestartTracker;
import wakeline.watchdog.pending.SettingsDraftStore;
import wakeline.watchdog.pending.SqliteSettingsDraftStore;
import wakeline.watchdog.pending.TrackedEditor;

/** A connection's editor, joined to the witnesses that see its gateway and web server restart. */
public record WatchdogServices(
    SettingsEditor editor, PendingRestartTracker restarts, SettingsDraftStore drafts) {
  private static final List<TakesEffect> READ_BY_GATEWAY =
      Stream.of(TakesEffect.values()).filter(TakesEffect::isReadByGateway).toList();
  private static final Set<HealthLevel> ENDED =
      Set.of(
          HealthLevel.STOPPED,
          HealthLevel.CRASHED,
          HealthLevel.WATCHDOG_KILLED,
          HealthLevel.MISCONFIGURED);

  /** The subscriptions end with the link and the health that they are made to. */
  static WatchdogServices of(
      CoreServices core,
      ConnectionEndpoints endpoints,
      JsonRpcGatewayClient link,
      HealthServices monitoring) {
    var server = new ServerBootTracker();
    link.addListener(server);
    WatchdogServices services =
        tracking(
            SettingsEditors.of(endpoints, core.folders(), core.loop(), link),
            core.database(),
            endpoints,
            monitoring.sources().gateway(),
            server.boot()::get);
    PendingRestartTracker restarts = services.restarts();
    server.boot().subscribe(boot -> restarts.observe(boot, List.of(TakesEffect.AT_SERVER_RESTART)));
    monitoring
        .health()
        .report()
        .subscribe(
            look ->
                look.ifPresent(
                    it -> restarts.observe(boot(it.report(), it.at()), READ_BY_GATEWAY)));
    return services;
  }

  /** For a command on a saved connection, so that the window knows what waits for a restart. */
  public static SettingsEditor tracking(
      SettingsEditor editor, Database database, ConnectionEndpoints endpoints) {
    HealthSource gateway = () -> HealthSources.withoutLink(endpoints).gateway().check();
    return tracking(editor, database, endpoints, gateway, BootState.Unseen::new).editor();
  }

  private static WatchdogServices tracking(
      SettingsEditor editor,
      Database database,
      ConnectionEndpoints endpoints,
      HealthSource gateway,
      Supplier<BootState> server) {
    var restarts = new PendingRestartTracker(database, endpoints.saved().id(), editor.catalogue());
    InstantSource clock = InstantSource.system();
    Function<TakesEffect, BootState> look =
        kind ->
            READ_BY_GATEWAY.contains(kind) ? boot(gateway.check(), clock.instant()) : server.get();
    return new WatchdogServices(
        new TrackedEditor(editor, restarts, look, clock),
        restarts,
        new SqliteSettingsDraftStore(database, endpoints.saved().id()));
  }

  private static BootState boot(HealthReport report, Instant readAt) {
    Duration ahead = Duration.between(readAt, report.serverTime());
    return report
        .process()
        .bootId()
        .<BootState>map(
            id -> new BootState.Alive(id, report.process().since().map(it -> it.minus(ahead))))
        .orElse(
            ENDED.contains(report.status(Component.GATEWAY_LOOP).level())
                ? new BootState.Down()
                : new BootState.Unseen());
  }
}
