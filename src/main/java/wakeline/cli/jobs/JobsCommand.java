package wakeline.cli.jobs;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import wakeline.cli.common.GatewayOptions;
import wakeline.cli.common.Terminal;
import wakeline.gateway.Gateway;
import wakeline.gateway.LocalEnvironment;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.JobsNotOfferedException;
import wakeline.io.Errors;
import wakeline.io.Json;
import wakeline.io.UntrustedText;
import wakeline.io.UserFacingException;
import wakeline.job.JobGateway;
import wakeline.job.JobService;
import wakeline.job.JobWords;
import wakeline.job.StoredJob;

/** The {@code wakeline jobs} command. */
@Command(name = "jobs", description = "Lists, runs, pauses and resumes a gateway's scheduled jobs.")
public final class JobsCommand {
  private static final String ID_HELP = "The job's id, as “jobs list” prints it.";

  private static final Duration POLL_INTERVAL = Duration.ofSeconds(3);

  private interface JobAction {
    void run(JobService jobs) throws IOException;
  }

  private final Terminal terminal;
  @Mixin private final GatewayOptions gatewayOptions;

  @Option(
      names = "--json",
      scope = ScopeType.INHERIT,
      description = "Print a line of JSON for each job.")
  private boolean json;

  public JobsCommand(Terminal terminal) {
    this.terminal = terminal;
    gatewayOptions = new GatewayOptions(terminal);
  }

  @Command(
      name = "list",
      description = "Prints every job with its schedule and its last and next run.")
  int list() {
    return withJobs(jobs -> jobs.list().forEach(this::print));
  }

  @Command(name = "run", description = "Runs a job now. For a job that runs once, this is its run.")
  int run(@Parameters(paramLabel = "ID", description = ID_HELP) String id) {
    return change(
        id,
        jobs -> {
          JobService.RunStart start = jobs.run(id);
          terminal.warn(JobWords.runStart(start));
          if (start == JobService.RunStart.TAKEN) {
            awaitEnd(jobs, id);
          }
        });
  }

  /** The run may be in a server that this command has started, and that ends with it. */
  private void awaitEnd(JobService jobs, String id) throws IOException {
    try {
      while (jobs.list().stream().anyMatch(it -> it.id().equals(id) && it.running())) {
        Thread.sleep(POLL_INTERVAL);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      throw new UserFacingException(
          "The run has started, and how it ends is unknown. " + Errors.message(e), e);
    }
  }

  @Command(name = "pause", description = "Keeps a job from running until it is resumed.")
  int pause(@Parameters(paramLabel = "ID", description = ID_HELP) String id) {
    return change(id, jobs -> jobs.setPaused(id, true));
  }

  @Command(name = "resume", description = "Lets a paused job run again.")
  int resume(@Parameters(paramLabel = "ID", description = ID_HELP) String id) {
    return change(id, jobs -> jobs.setPaused(id, false));
  }

  /** Prints the job afterwards. Failing to do so must not look like a failed change. */
  private int change(String id, JobAction action) {
    return withJobs(
        jobs -> {
          action.run(jobs);
          try {
            jobs.list().stream().filter(it -> it.id().equals(id)).forEach(this::print);
          } catch (IOException e) {
            warn("That worked, but the job cannot be read again. " + Errors.message(e));
          }
        });
  }

  private int withJobs(JobAction action) {
    gatewayOptions.check();
    try (var environment = new LocalEnvironment(terminal.environment());
        Gateway gateway = gatewayOptions.open(environment)) {
      JobGateway jobs = gateway.services().jobs().orElseThrow(JobsNotOfferedException::new);
      action.run(new JobService(jobs, InstantSource.system(), () -> {}));
      return 0;
    } catch (IOException e) {
      warn(Errors.message(e));
      return 1;
    }
  }

  private void warn(String text) {
    terminal.warn(UntrustedText.withoutControls(text));
  }

  private void print(StoredJob stored) {
    CronJob job = stored.job();
    String state = job.state().name().toLowerCase(Locale.ROOT);
    Optional<String> last = Optional.ofNullable(job.lastRunAt()).map(it -> format(it.toInstant()));
    Optional<String> next =
        Optional.ofNullable(job.nextRunAt())
            .filter(_ -> job.state() == CronJob.State.ACTIVE)
            .map(JobsCommand::format);
    if (json) {
      terminal.print(
          Json.object()
              .put("id", job.id())
              .put("name", job.name())
              .put("schedule", job.when())
              .put("state", state)
              .put("last_run", last.orElse(null))
              .put("next_run", next.orElse(null))
              .put("failure", job.failure().isEmpty() ? null : job.failure())
              .toString());
    } else {
      terminal.print(UntrustedText.oneLine(job.id()) + "  " + UntrustedText.oneLine(job.name()));
      terminal.print(
          "    %s; %s; last run %s%s; next run %s"
              .formatted(
                  UntrustedText.oneLine(JobWords.schedule(job)),
                  state,
                  last.orElse("never"),
                  job.failure().isEmpty() ? "" : " (failed)",
                  next.orElse("none")));
    }
  }

  private static String format(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
