package wakeline.connection;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.saved.Product;
import wakeline.connection.saved.SavedConnection;
import wakeline.gateway.Endpoint;
import wakeline.health.HealthSource;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronHealthSource;
import wakeline.health.cron.CronSource;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.log.LogSource;
import wakeline.hermes.cron.FileCronSource;
import wakeline.hermes.cron.RestCronSource;
import wakeline.hermes.health.HermesHealth;
import wakeline.hermes.rest.HermesRest;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.io.UserFacingException;
import wakeline.monitor.AwakeClock;

/**
 * Where one gateway's health is read. A request to a Hermes on this computer starts a server if
 * there is none, so such a Hermes is asked only while its link is up, and else read by its files.
 *
 * @param gateway without the scheduled jobs, which say nothing on whether to restart it
 */
public record HealthSources(HealthSource gateway, LogSource logs, Optional<CronChecker> cron) {

  /** A Hermes home on this computer, through its files alone. */
  public static HealthSources atHome(GatewayHome gatewayHome) {
    var hermes = HermesHealth.of(gatewayHome, AwakeClock.system());
    return hermes(hermes, new FileCronSource(Path.of(gatewayHome.directory())), JobNoteStore.NONE);
  }

  /** For a caller with no link. With several ways, this blocks to find one that works. */
  public static HealthSources withoutLink(ConnectionEndpoints endpoints) {
    return withoutLink(endpoints, JobNoteStore.NONE);
  }

  /** As that, with what is remembered of a saved connection's jobs. */
  public static HealthSources withoutLink(ConnectionEndpoints endpoints, JobNoteStore notes) {
    if (endpoints.saved().product() == Product.KURAHI) {
      return KurahiSources.withoutLink(endpoints);
    }
    if (isHere(endpoints)) {
      var hermes = new HermesHealth(endpoints.homeFinder(), Optional.empty(), AwakeClock.system());
      return hermes(hermes, files(endpoints), notes);
    }
    return of(endpoints, endpoints.restWithoutLink(), () -> true, notes);
  }

  static HealthSources withLink(
      ConnectionEndpoints endpoints, BooleanSupplier linkUp, JobNoteStore notes) {
    return of(endpoints, endpoints.rest(), linkUp, notes);
  }

  /** Everything that is shown to the user. */
  public HealthSource combined() {
    return cron.<HealthSource>map(jobs -> new CronHealthSource(gateway, jobs)).orElse(gateway);
  }

  private static HealthSources of(
      ConnectionEndpoints endpoints, HermesRest rest, BooleanSupplier linkUp, JobNoteStore notes) {
    SavedConnection saved = endpoints.saved();
    Optional<LocalHost> here =
        saved.endpoints().stream()
                .allMatch(it -> it instanceof Endpoint.Direct(var url) && url.isLoopback())
            ? Optional.of(new LocalHost(System.getenv()))
            : Optional.empty();
    var server = new HermesHealth.Server(rest, linkUp, here);
    var hermes = new HermesHealth(endpoints.homeFinder(), Optional.of(server), AwakeClock.system());
    var overRest = new RestCronSource(rest, saved.profile());
    CronSource jobs =
        () -> {
          if (linkUp.getAsBoolean()) {
            return overRest.jobs();
          }
          if (isHere(endpoints)) {
            return files(endpoints).jobs();
          }
          throw new UserFacingException("The link is down.");
        };
    return hermes(hermes, jobs, notes);
  }

  private static HealthSources hermes(HermesHealth hermes, CronSource jobs, JobNoteStore notes) {
    return new HealthSources(hermes, hermes, Optional.of(new CronChecker(jobs, notes)));
  }

  private static boolean isHere(ConnectionEndpoints endpoints) {
    return endpoints.saved().endpoints().getFirst() instanceof Endpoint.ThisComputer;
  }

  private static CronSource files(ConnectionEndpoints endpoints) {
    return () ->
        new FileCronSource(Path.of(endpoints.homeFinder().orElseThrow().find().directory())).jobs();
  }
}
