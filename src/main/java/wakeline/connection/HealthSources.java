package wakeline.connection;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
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
import wakeline.host.LocalHost;
import wakeline.host.Site;
import wakeline.monitor.AwakeClock;

/**
 * Where one gateway's health is read. A request to a Hermes on this computer starts a server if
 * there is none, so such a Hermes is asked only while its link is up, and else read by its files.
 *
 * @param gateway without the scheduled jobs, which say nothing on whether to restart it
 */
public record HealthSources(HealthSource gateway, LogSource logs, Optional<CronChecker> cron) {

  /** A Hermes home on this computer, through its files alone. */
  public static HealthSources atHome(Site site) {
    var hermes = HermesHealth.of(site, AwakeClock.system());
    return hermes(hermes, new FileCronSource(Path.of(site.home())), JobNoteStore.NONE);
  }

  /** For a caller with no link. With several ways, this blocks to find one that works. */
  public static HealthSources withoutLink(Access access) {
    return withoutLink(access, JobNoteStore.NONE);
  }

  /** As that, with what is remembered of a saved connection's jobs. */
  public static HealthSources withoutLink(Access access, JobNoteStore notes) {
    if (access.saved().product() == Product.KURAHI) {
      return KurahiSources.withoutLink(access);
    }
    if (isHere(access)) {
      var hermes = new HermesHealth(access.site(), Optional.empty(), AwakeClock.system());
      return hermes(hermes, files(access), notes);
    }
    return of(access, access.restWithoutLink(), () -> true, notes);
  }

  static HealthSources withLink(Access access, BooleanSupplier linkUp, JobNoteStore notes) {
    return of(access, access.rest(), linkUp, notes);
  }

  /** Everything that is shown to the user. */
  public HealthSource whole() {
    return cron.<HealthSource>map(jobs -> new CronHealthSource(gateway, jobs)).orElse(gateway);
  }

  private static HealthSources of(
      Access access, HermesRest rest, BooleanSupplier linkUp, JobNoteStore notes) {
    SavedConnection saved = access.saved();
    Optional<LocalHost> here =
        saved.ways().stream().allMatch(it -> it instanceof Way.Direct(var url) && url.isLoopback())
            ? Optional.of(new LocalHost(System.getenv()))
            : Optional.empty();
    var server = new HermesHealth.Server(rest, linkUp, here);
    var hermes = new HermesHealth(access.site(), Optional.of(server), AwakeClock.system());
    var overRest = new RestCronSource(rest, saved.profile());
    CronSource jobs =
        () -> {
          if (linkUp.getAsBoolean()) {
            return overRest.jobs();
          }
          if (isHere(access)) {
            return files(access).jobs();
          }
          throw new IOException("The link is down.");
        };
    return hermes(hermes, jobs, notes);
  }

  private static HealthSources hermes(HermesHealth hermes, CronSource jobs, JobNoteStore notes) {
    return new HealthSources(hermes, hermes, Optional.of(new CronChecker(jobs, notes)));
  }

  private static boolean isHere(Access access) {
    return access.saved().ways().getFirst() instanceof Way.ThisComputer;
  }

  private static CronSource files(Access access) {
    return () -> new FileCronSource(Path.of(access.site().orElseThrow().find().home())).jobs();
  }
}
