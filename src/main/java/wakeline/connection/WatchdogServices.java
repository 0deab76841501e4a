package wakeline.connection;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import wakeline.health.Health;
import wakeline.health.HealthSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Verdict;
import wakeline.hermes.ServerBoot;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.Boot;
import wakeline.watchdog.pending.Restarts;
import wakeline.watchdog.pending.TrackedEditor;

/** A connection's editor, joined to the witnesses that see its gateway and web server restart. */
record WatchdogServices(SettingsEditor editor, Restarts restarts) {
  private static final List<TakesEffect> READ_BY_GATEWAY =
      List.of(
          TakesEffect.AT_GATEWAY_RESTART, TakesEffect.AT_REINSTALL, TakesEffect.AT_RESTART_BY_SAVE);
  private static final Set<Verdict> ENDED =
      Set.of(Verdict.STOPPED, Verdict.CRASHED, Verdict.WATCHDOG_KILLED, Verdict.MISCONFIGURED);

  /** The subscriptions end with the link and the health that they are made to. */
  static WatchdogServices of(
      Core core,
      String connection,
      SettingsEditor editor,
      JsonRpcGatewayClient link,
      Health health,
      HealthSource source) {
    var restarts = new Restarts(core.database(), connection, editor.catalogue());
    var server = new ServerBoot();
    link.listen(server);
    server.boot().subscribe(boot -> restarts.see(boot, List.of(TakesEffect.AT_SERVER_RESTART)));
    health
        .look()
        .subscribe(
            look -> look.ifPresent(it -> restarts.see(boot(it.report(), it.at()), READ_BY_GATEWAY)));
    return new WatchdogServices(
        new TrackedEditor(
            editor,
            restarts,
            kind ->
                READ_BY_GATEWAY.contains(kind)
                    ? boot(source.look(), core.loop().wall())
                    : server.boot().get(),
            core.loop()::wall),
        restarts);
  }

  private static Boot boot(Report report, Instant readAt) {
    Duration ahead = Duration.between(readAt, report.serverTime());
    return report
        .life()
        .bootId()
        .<Boot>map(id -> new Boot.Alive(id, report.life().since().map(it -> it.minus(ahead))))
        .orElse(
            ENDED.contains(report.row(Part.GATEWAY_LOOP).verdict())
                ? new Boot.Down()
                : new Boot.Unseen());
  }
}
