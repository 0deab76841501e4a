package wakeline.kurahi;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import wakeline.gateway.GatewayServices;
import wakeline.gateway.HealthSources;
import wakeline.health.HealthSource;
import wakeline.health.checkup.SupervisorSupport;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.restart.RestartSupport;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.client.ShutdownListener;
import wakeline.kurahi.health.KurahiHealth;
import wakeline.kurahi.health.KurahiRestartSupport;
import wakeline.kurahi.plugin.KurahiEditor;
import wakeline.watchdog.SettingsEditor;

/**
 * Kurahi's health, settings and restart.
 *
 * @param client may open a link, so it is called only when one is needed
 * @param shutdown supplies the reason that the gateway gave for its last shutdown
 */
record KurahiServices(
    KurahiGateway gateway,
    Supplier<KurahiClient> client,
    Supplier<Optional<ShutdownListener.Shutdown>> shutdown)
    implements GatewayServices {

  @Override
  public HealthSources health(JobNoteStore notes) {
    var health =
        new KurahiHealth(
            gateway::endpoints, gateway.homeFinder(), shutdown, KurahiHealth.LEASE_STALE_AFTER);
    return new HealthSources(health, () -> new KurahiLogs(client.get()), Optional.empty());
  }

  @Override
  public Function<Duration, HealthSource> guardHealth(HealthSource usual) {
    return staleAfter ->
        new KurahiHealth(gateway::endpoints, gateway.homeFinder(), Optional::empty, staleAfter);
  }

  @Override
  public SettingsEditor editor() {
    return new KurahiEditor(client.get());
  }

  @Override
  public RestartSupport restartSupport() {
    return new KurahiRestartSupport(gateway.saved().profile());
  }

  @Override
  public SupervisorSupport supervisorSupport() {
    return SupervisorSupport.plain("kurahi service install", gateway.saved().name());
  }
}
