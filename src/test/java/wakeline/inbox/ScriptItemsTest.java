package wakeline.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.health.HealthLevel;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobReport;
import wakeline.job.PastRun;
import wakeline.loop.FakeLoop;

class ScriptItemsTest {
  private final FakeLoop loop = new FakeLoop();
  private final Inbox inbox = new Inbox(loop, new MemoryInboxStore());
  private final List<String> announced = new ArrayList<>();
  private ScriptItems items = new ScriptItems(inbox, loop, this::read);
  private PastRun latest;
  private boolean down;
  private int reads;

  @BeforeEach
  void listen() {
    inbox.onAnnouncement(item -> announced.add(item.summary().text()));
  }

  @Test
  void aLaterOutputReplacesAnUnreadOneQuietly() {
    ran(1, "80% full");
    ran(2, "90% full");

    assertThat(shown()).containsExactly("“Disk”: 90% full");
    assertThat(announced).containsExactly("“Disk”: 80% full");
  }

  @Test
  void aDismissedOutputStaysAwayAfterASilentRunAndARestart() {
    ran(1, "80% full");
    inbox.dismiss(inbox.items().get());
    items = new ScriptItems(inbox, loop, this::read);
    check(2);
    assertThat(shown()).isEmpty();

    ran(3, "80% full");
    assertThat(announced).containsExactly("“Disk”: 80% full", "“Disk”: 80% full");
  }

  @Test
  void aRunIsReadUntilThatHasWorked() {
    down = true;
    ran(1, "80% full");
    down = false;
    check(1);
    check(1);

    assertThat(shown()).containsExactly("“Disk”: 80% full");
    assertThat(reads).isEqualTo(2);
  }

  @Test
  void theLastRunOfAJobThatRemovedItselfIsReportedOnce() {
    ran(1, "80% full");
    latest = new PastRun(Instant.ofEpochSecond(2), PastRun.Outcome.FAILED, "No disk", "");
    var empty = new CronReport(List.of(), Instant.EPOCH, "", true, HealthLevel.RUNNING);

    items.update(empty);
    loop.settle();

    assertThat(inbox.items().get())
        .extracting(InboxItem::summary)
        .containsExactly(
            new InboxItem.Summary(InboxItem.Level.BAD, "A job failed", "“Disk”: No disk"));
    assertThat(items.hasNewRuns(empty)).isFalse();
  }

  private Optional<PastRun> read(String jobId) throws IOException {
    reads++;
    if (down) {
      throw new IOException("Job " + jobId + " is out of reach.");
    }
    return Optional.of(latest);
  }

  private void ran(int second, String output) {
    latest = new PastRun(Instant.ofEpochSecond(second), PastRun.Outcome.RESULT, output, "");
    check(second);
  }

  private void check(int lastRunSecond) {
    Instant now = Instant.ofEpochSecond(lastRunSecond);
    var job =
        new CronJob(
            "1",
            "Disk",
            null,
            "",
            "",
            true,
            CronJob.State.ACTIVE,
            null,
            now.atOffset(ZoneOffset.UTC),
            null,
            "",
            List.of(),
            false);
    var report = new JobReport(job, JobReport.Status.NONE_MISSED, List.of(), "");
    items.update(new CronReport(List.of(report), now, "", true, HealthLevel.RUNNING));
    loop.settle();
  }

  private List<String> shown() {
    return inbox.items().get().stream().map(it -> it.summary().text()).toList();
  }
}
