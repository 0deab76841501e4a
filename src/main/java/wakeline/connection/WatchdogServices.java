package wakeline.connection;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import wakeline.gateway.GatewayServices;
import wakeline.gateway.LinkedServices;
import wakeline.health.Component;
import wakeline.health.HealthLevel;
import wakeline.health.HealthMonitor;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.health.ProcessInfo;
import wakeline.health.cron.JobNoteStore;
import wakeline.loop.Published;
import wakeline.store.Database;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.BootState;
import wakeline.watchdog.pending.PendingRestartTracker;
import wakeline.watchdog.pending.SettingsDraftStore;
import wakeline.watchdog.pending.SqliteSettingsDraftStore;
import wakeline.watchdog.pending.TrackedEditor;

/** A connection's settings editor, joined to the sources that see its processes restart. */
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

  /** Returns an editor for a command, which records for the window what waits for a restart. */
  public static SettingsEditor trackedEditor(
      Database database, String connectionId, GatewayServices services) {
    HealthSource gateway = () -> services.health(JobNoteStore.NONE).gateway().check();
    return create(database, connectionId, services.editor(), gateway, BootState.Unseen::new).editor;
  }

  /** The subscriptions are never cancelled, because their sources end with the connection. */
  static WatchdogServices of(
      Database database,
      String connectionId,
      LinkedServices linked,
      HealthSource gateway,
      HealthMonitor health) {
    Published<BootState> server = linked.serverBoot();
    var services = create(database, connectionId, linked.services().editor(), gateway, server::get);
    PendingRestartTracker restarts = services.restarts;
    server.subscribe(boot -> restarts.observe(boot, List.of(TakesEffect.AT_SERVER_RESTART)));
    health
        .report()
        .subscribe(
            latest ->
                latest.ifPresent(
                    it -> restarts.observe(boot(it.report(), it.at()), READ_BY_GATEWAY)));
    return services;
  }

  private static WatchdogServices create(
      Database database,
      String connectionId,
      SettingsEditor editor,
      HealthSource gateway,
      Supplier<BootState> server) {
    var restarts = new PendingRestartTracker(database, connectionId, editor.catalogue());
    InstantSource clock = InstantSource.system();
    Function<TakesEffect, BootState> bootCheck =
        kind -> kind.isReadByGateway() ? boot(gateway.check(), clock.instant()) : server.get();
    return new WatchdogServices(
        new TrackedEditor(editor, restarts, bootCheck, clock),
        restarts,
        new SqliteSettingsDraftStore(database, connectionId));
  }

  private static BootState boot(HealthReport report, Instant readAt) {
    ProcessInfo process = report.process();
    if (process.bootId().isPresent()) {
      Duration ahead = Duration.between(readAt, report.serverTime());
      return new BootState.Alive(
          process.bootId().get(), process.since().map(it -> it.minus(ahead)));
    }
    return ENDED.contains(report.status(Component.GATEWAY_LOOP).level())
        ? new BootState.Down()
        : new BootState.Unseen();
  }
}
