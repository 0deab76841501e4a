package wakeline.hermes.cron;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.cron.JobReport;
import wakeline.health.cron.JobRun;
import wakeline.hermes.auth.MockAuthServer;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.net.GatewayAddress;

/** Jobs as {@code cron/jobs_time.py} and {@code cron/missed_runs.py} of Hermes 0.23 treat them. */
class LaterCronFieldsTest {

  /** The record's offsets are the profile's, whichever zone the job keeps to. */
  @Test
  void aJobIsJudgedInItsOwnZone() {
    ObjectNode job = job("0 9,10 * * *", "05T15:00", "06T14:00");
    job.put("timezone", "America/New_York");

    JobReport report = check(job, "06T12:00", "04T14:00", "04T15:00", "05T15:00");
    assertThat(report.missed()).containsExactly(at("05T14:00"));
    assertThat(report.job().when()).isEqualTo("0 9,10 * * * (America/New_York)");
    assertThat(check(job.put("timezone", "Mars/Olympus"), "06T12:00").job().when())
        .isEqualTo("0 9,10 * * *");
  }

  /** The run at half past twelve was started by hand, unless the job may be that late. */
  @ParameterizedTest
  @CsvSource({",,0", "10,,1", "0,,1", "300,,0", "10,true,0", ",false,1", "300,false,0", "9999,,0"})
  void aRunPastTheJobsLimitDoesNotMakeUpForItsDueTime(Integer grace, Boolean catchUp, int missed) {
    ObjectNode job = job("0 9 * * *", "06T12:30", "07T09:00");
    job.put("grace_minutes", grace).put("catch_up", catchUp);

    assertThat(check(job, "06T13:00", "04T09:00", "05T09:00", "06T12:30").missed()).hasSize(missed);
  }

  @Test
  void aLedgerRowForMissedRunsIsNoRun() {
    assertThat(CronJobParser.attempt("missed", at("06T12:30") + "", at("06T12:30") + "")).isEmpty();
  }

  @Test
  void aListedRecordOfMissedRunsIsNoRun() throws IOException {
    ObjectNode job = job("0 9 * * *", "07T09:00", "08T09:00");
    job.putObject("repeat").put("completed", 2);
    List<String> rows =
        List.of(
            row("07T09:00", "COMPLETED · done"),
            row("06T12:30", "MISSED · missed ×1 (skipped, catch-up off)"),
            row("05T12:30", "MISSED · missed ×1 (skipped, catch-up off)"),
            row("04T09:00", "COMPLETED · done"));
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String limit = MockAuthServer.query(exchange.getRequestURI()).get("limit");
            String body =
                limit == null
                    ? "[" + job + "]"
                    : "{\"runs\":" + rows.stream().limit(Long.parseLong(limit)).toList() + "}";
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
          }
        });
    server.start();
    try {
      var address = GatewayAddress.parse("127.0.0.1:" + server.getAddress().getPort());
      var cron = new RestCronSource(new HermesRest(address, new SessionToken("t")), "default");
      assertThat(cron.jobs().getFirst().runs())
          .map(JobRun::start)
          .containsExactly(at("04T09:00"), at("07T09:00"));
    } finally {
      server.stop(0);
    }
  }

  private static String row(String time, String title) {
    return Json.object()
        .put("source", "cron_output")
        .put("title", title)
        .put("started_at", at(time).getEpochSecond())
        .toString();
  }

  private static ObjectNode job(String expression, String lastRun, String nextRun) {
    ObjectNode job = Json.object().put("id", "a");
    job.putObject("schedule").put("kind", "cron").put("expr", expression);
    return job.put("last_run_at", "2026-01-" + lastRun + ":00+00:00")
        .put("next_run_at", "2026-01-" + nextRun + ":00+00:00");
  }

  private static JobReport check(ObjectNode job, String now, String... starts) {
    List<JobRun> runs = Stream.of(starts).map(it -> new JobRun(at(it), at(it))).toList();
    List<CronJob> jobs = List.of(CronJobParser.job(job, runs));
    return new CronChecker(() -> jobs, JobNoteStore.NONE).check(at(now)).jobs().getFirst();
  }

  private static Instant at(String dayAndTime) {
    return Instant.parse("2026-01-" + dayAndTime + ":00Z");
  }
}
