package wakeline.hermes.cron;

import static java.time.temporal.ChronoUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronSource;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.cron.JobReport;
import wakeline.health.cron.Schedule;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.net.GatewayAddress;
import wakeline.rig.RealGateway;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** Jobs that real Hermes has made and run, read both over REST and from its home. */
@ExtendWith(RealHermesExtension.class)
class RestCronSourceIT {
  private static final String JOBS = "/api/cron/jobs";

  private final RealHermes hermes;
  private final HermesRest rest;
  private final List<CronSource> readers;

  RestCronSourceIT(RealHermes hermes) {
    this.hermes = hermes;
    rest =
        new HermesRest(
            GatewayAddress.parse(hermes.url().toString()), new SessionToken(hermes.token()));
    readers = List.of(new RestCronSource(rest, ""), new FileCronSource(hermes.home()));
  }

  @AfterEach
  void removeTheJobs() throws IOException {
    for (var job : rest.get(JOBS)) {
      rest.send("DELETE", JOBS + "/" + job.path("id").asText(), null);
    }
  }

  @Test
  void aSkippedRunIsFoundWhileHermesSaysOkAndAPausedJobRaisesNothing() throws IOException {
    String probe = create("c, once", "2099-01-01T09:00:00");
    OffsetDateTime now = OffsetDateTime.parse(rest.get(probe).path("created_at").asText());
    OffsetDateTime skipped = now.minusHours(12).truncatedTo(HOURS);
    String daily = "0 " + skipped.getHour() + " * * *";
    String active = create("a, skipped", daily);
    String paused = create("b, paused", daily);
    for (String job : List.of(active, paused)) {
      update(
          job,
          Json.object()
              .put("last_run_at", skipped.minusDays(1).plusSeconds(40).toString())
              .put("last_status", "ok"));
    }
    rest.send("POST", paused + "/pause", null);

    for (CronSource reader : readers) {
      List<JobReport> jobs = check(reader, now.toInstant());
      assertThat(jobs)
          .extracting(report -> report.job().name() + ": " + report.missed().size())
          .containsExactly("a, skipped: 1", "c, once: 0", "b, paused: 0");
      assertThat(jobs.getFirst().missed()).containsExactly(skipped.toInstant());
      assertThat(jobs.getFirst().job().nextRunAt()).isAfter(now.toInstant());
      assertThat(jobs.get(1).job().schedule()).isInstanceOf(Schedule.Once.class);
    }
  }

  @Test
  void aRealRunIsRecordedAndTheNextIsOverdueIfNothingTicks() throws Exception {
    String hourly = create("Hourly", "every 1h");
    rest.send("POST", hourly + "/trigger", null);
    new RealGateway(hermes)
        .gatewayHome()
        .host()
        .run(List.of("hermes", "cron", "tick"), new byte[0], Duration.ofMinutes(3));
    Path ledger = hermes.home().resolve("cron/executions.db");
    for (CronSource reader : readers.reversed()) {
      CronJob job = reader.jobs().getFirst();
      assertThat(job.schedule()).isEqualTo(new Schedule.Every(Duration.ofHours(1)));
      assertThat(job.failure()).isEmpty();
      assertThat(job.recordsLost()).isFalse();
      assertThat(job.runs()).singleElement().satisfies(run -> assertThat(run.end()).isNotNull());

      Instant end = job.lastRunAt().toInstant();
      assertThat(check(reader, end.plus(1, HOURS)).getFirst().missed()).isEmpty();
      assertThat(check(reader, end.plus(Duration.ofMinutes(150))).getFirst().missed()).hasSize(2);
      // With no attempt on record, as on older Hermes, REST has to find the run among the chats.
      forget(ledger);
    }
  }

  private static void forget(Path ledger) throws SQLException {
    try (var database = DriverManager.getConnection("jdbc:sqlite:" + ledger);
        var statement = database.createStatement()) {
      statement.executeUpdate("DELETE FROM executions");
    }
  }

  private static List<JobReport> check(CronSource reader, Instant now) {
    var report = new CronChecker(reader, JobNoteStore.NONE).check(now);
    assertThat(report.error()).isEmpty();
    return report.jobs();
  }

  /** Returns the new job's route. */
  private String create(String name, String schedule) throws IOException {
    ObjectNode job = Json.object().put("name", name).put("prompt", "Hi").put("schedule", schedule);
    return JOBS + "/" + rest.send("POST", JOBS, job).path("id").asText();
  }

  private void update(String job, ObjectNode updates) throws IOException {
    rest.send("PUT", job, Json.object().set("updates", updates));
  }
}
