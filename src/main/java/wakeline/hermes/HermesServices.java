package wakeline.hermes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import wakeline.download.FileSource;
import wakeline.gateway.Endpoint;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayServices;
import wakeline.gateway.HealthSources;
import wakeline.health.checkup.SupervisorSupport;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronSource;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.restart.RestartClaims;
import wakeline.health.restart.RestartSupport;
import wakeline.hermes.config.ConfigBackups;
import wakeline.hermes.config.HermesSettingsEditor;
import wakeline.hermes.config.RestConfigStore;
import wakeline.hermes.cron.FileCronSource;
import wakeline.hermes.cron.RestCronSource;
import wakeline.hermes.cron.RestJobGateway;
import wakeline.hermes.health.HermesHealth;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.hermes.home.HermesService;
import wakeline.hermes.home.ServingGateway;
import wakeline.hermes.home.ServingHome;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestFileSource;
import wakeline.hermes.restart.HermesRestartSupport;
import wakeline.hermes.restart.RestRestartClaims;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.io.UserFacingException;
import wakeline.job.JobGateway;
import wakeline.monitor.AwakeClock;
import wakeline.watchdog.SettingsEditor;

/**
 * Hermes's health, settings and restart. A home that the user has named is reached through its
 * files alone.
 *
 * @param rest may block to find an endpoint that works
 * @param linkUp is empty for a command, which has no link
 */
record HermesServices(
    GatewayContext context,
    Optional<GatewayHome.Finder> homeFinder,
    Supplier<HermesRest> rest,
    Optional<BooleanSupplier> linkUp)
    implements GatewayServices {

  /**
   * A request to a Hermes on this computer starts a server if none runs. Such a Hermes is therefore
   * asked only while its link is up, and is otherwise read through its files.
   */
  @Override
  public HealthSources health(JobNoteStore notes) {
    if (isLocal() && linkUp.isEmpty()) {
      var health = new HermesHealth(homeFinder, Optional.empty(), AwakeClock.system());
      return new HealthSources(
          health, () -> health, Optional.of(new CronChecker(() -> jobFiles().jobs(), notes)));
    }
    HermesRest client = rest.get();
    BooleanSupplier mayAsk = linkUp.orElse(() -> true);
    var server = new HermesHealth.Server(client, mayAsk, loopbackHost());
    var health = new HermesHealth(homeFinder, Optional.of(server), AwakeClock.system());
    var jobsByRest = new RestCronSource(client, context.saved().profile());
    CronSource jobs = () -> (mayAsk.getAsBoolean() ? jobsByRest : jobFiles()).jobs();
    return new HealthSources(health, () -> health, Optional.of(new CronChecker(jobs, notes)));
  }

  @Override
  public Optional<JobGateway> jobs() {
    return Optional.of(new RestJobGateway(rest.get(), context.saved().profile()));
  }

  @Override
  public Optional<FileSource> files() {
    return Optional.of(new RestFileSource(rest.get()));
  }

  @Override
  public SettingsEditor editor() {
    if (context.home().isPresent()) {
      return new HermesSettingsEditor(context.home().get(), new HermesOverridesReader());
    }
    HermesRest client = rest.get();
    return new HermesSettingsEditor(
        new RestConfigStore(client),
        homeFinder,
        new HermesOverridesReader(client),
        new ConfigBackups(context.environment().folders().data().resolve("config-copies")));
  }

  @Override
  public RestartSupport restartSupport() {
    return new HermesRestartSupport(Optional.of(rest).filter(_ -> context.home().isEmpty()));
  }

  /** The gateway is repaired in the home that it was started from, and a job in its own profile. */
  @Override
  public SupervisorSupport supervisorSupport() {
    String profile = context.saved().profile();
    try {
      if (homeFinder.isPresent()) {
        GatewayHome selected = homeFinder.get().find();
        ServingGateway gateway = ServingHome.find(selected).gateway();
        return HermesService.supervisorSupport(gateway.folder(), gateway.commandProfile())
            .withJobsOf(HermesService.supervisorSupport(selected.directory(), profile));
      }
    } catch (IOException unreachable) {
      // The first item of the check-up reports this.
    }
    return HermesService.supervisorSupport("", profile);
  }

  @Override
  public Optional<RestartClaims> restartClaims() throws IOException {
    return RestRestartClaims.at(rest.get());
  }

  private boolean isLocal() {
    return context.saved().endpoints().getFirst() instanceof Endpoint.ThisComputer;
  }

  private Optional<LocalHost> loopbackHost() {
    return context.saved().endpoints().stream()
            .allMatch(it -> it instanceof Endpoint.Direct(var url) && url.isLoopback())
        ? Optional.of(new LocalHost(System.getenv()))
        : Optional.empty();
  }

  private CronSource jobFiles() throws IOException {
    if (!isLocal()) {
      throw new UserFacingException("The gateway is not connected.");
    }
    return new FileCronSource(Path.of(homeFinder.orElseThrow().find().directory()));
  }
}
