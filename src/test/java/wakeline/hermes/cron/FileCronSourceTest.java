package wakeline.hermes.cron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.JobNoteStore;

class FileCronSourceTest {
  @TempDir Path home;

  @Test
  void aHomeThatNeverHadAJobHasNone() throws IOException {
    assertThat(new FileCronSource(home).jobs()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"jobs\": [{\"id\": \"a\", \"name\": \"Café\"}]}",
        "\uFEFF{\"jobs\":\r\n[{\"id\": \"a\", \"name\": \"Café\"}]}",
        "{\"jobs\": {\"a\": {\"name\": \"Café\"}, \"b\": 7}}",
        "[{\"job_id\": \"a\", \"name\": \"Café\", \"prompt\": \"two\nlines\"}, 7]"
      })
  void readsWhatHermesReads(String json) throws IOException {
    assertThat(home(json).jobs())
        .extracting(job -> job.id() + " " + job.name())
        .containsExactly("a Café");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"jobs\": [{\"id\"", "\"jobs\"", "{\"jobs\": 3}"})
  void aDamagedFileIsNeverAnEmptyList(String json) {
    assertThatThrownBy(() -> home(json).jobs()).hasMessageContainingAll("jobs.json", "it is ");
  }

  @Test
  void aDamagedLedgerIsSaidToHaveLostTheRuns() throws IOException {
    FileCronSource files = home("[{\"id\": \"a\", \"repeat\": {\"completed\": 3}}]");
    Files.writeString(home.resolve("cron/executions.db"), "not a database");
    assertThat(files.jobs()).singleElement().matches(CronJob::recordsLost);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"schedule\": null",
        "\"schedule\": \"every 5m\"",
        "\"schedule\": {\"kind\": \"interval\", \"minutes\": 0}",
        "\"schedule\": {\"kind\": \"interval\", \"minutes\": 1e300}",
        "\"schedule\": {\"kind\": \"cron\", \"expr\": \"0 0 30 2 *\"}, \"next_run_at\": null",
        "\"schedule\": {\"kind\": \"once\"}, \"next_run_at\": \"tomorrow\""
      })
  void aJobThatMakesNoSenseIsListedWithADoubt(String fields) throws IOException {
    FileCronSource files =
        home(
            "[{\"id\": \"a\", \"created_at\": \"2026-01-01T00:00:00+00:00\","
                + " \"next_run_at\": \"2026-03-01T00:00:00+00:00\", "
                + fields
                + "}]");
    assertThat(
            new CronChecker(files, JobNoteStore.NONE)
                .check(Instant.parse("2026-02-01T00:00:00Z"))
                .jobs())
        .singleElement()
        .matches(report -> report.missed().isEmpty() && !report.caveat().isEmpty());
  }

  private FileCronSource home(String jobs) throws IOException {
    Files.writeString(Files.createDirectories(home.resolve("cron")).resolve("jobs.json"), jobs);
    return new FileCronSource(home);
  }
}
