package wakeline.connection;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import wakeline.health.Component;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.hermes.chat.ServerBootTracker;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.store.Database;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.Boot;
import wakeline.watchdog.pending.DraftStore;
import wakeline.watchdog.pending.Restarts;
import wakeline.watchdog.pending.SqliteDraftStore;
import wakeline.watchdog.pending.TrackedEditor;

/** A connection's editor, joined to the witnesses that see its gateway and web server restart. */
public record WatchdogServices(SettingsEditor editor, Restarts restarts, DraftStore drafts) {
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
      Core core, Access access, JsonRpcGatewayClient link, Monitoring monitoring) {
    var server = new ServerBootTracker();
    link.addListener(server);
    WatchdogServices services =
        tracking(
            Editors.of(access, core.folders(), core.loop(), link),
            core.database(),
            access,
            monitoring.sources().gateway(),
            server.boot()::get);
    Restarts restarts = services.restarts();
    server.boot().subscribe(boot -> restarts.see(boot, List.of(TakesEffect.AT_SERVER_RESTART)));
    monitoring
        .health()
        .report()
        .subscribe(
            look ->
                look.ifPresent(it -> restarts.see(boot(it.report(), it.at()), READ_BY_GATEWAY)));
    return services;
  }

  /** For a command on a saved connection, so that the window knows what waits for a restart. */
  public static SettingsEditor tracking(SettingsEditor editor, Database database, Access access) {
    HealthSource gateway = () -> HealthSources.withoutLink(access).gateway().check();
    return tracking(editor, database, access, gateway, Boot.Unseen::new).editor();
  }

  private static WatchdogServices tracking(
      SettingsEditor editor,
      Database database,
      Access access,
      HealthSource gateway,
      Supplier<Boot> server) {
    var restarts = new Restarts(database, access.saved().id(), editor.catalogue());
    InstantSource clock = InstantSource.system();
    Function<TakesEffect, Boot> look =
        kind ->
            READ_BY_GATEWAY.contains(kind) ? boot(gateway.check(), clock.instant()) : server.get();
    return new WatchdogServices(
        new TrackedEditor(editor, restarts, look, clock),
        restarts,
        new SqliteDraftStore(database, access.saved().id()));
  }

  private static Boot boot(HealthReport report, Instant readAt) {
    Duration ahead = Duration.between(readAt, report.serverTime());
    return report
        .process()
        .bootId()
        .<Boot>map(id -> new Boot.Alive(id, report.process().since().map(it -> it.minus(ahead))))
        .orElse(
            ENDED.contains(report.status(Component.GATEWAY_LOOP).level())
                ? new Boot.Down()
                : new Boot.Unseen());
  }
}
