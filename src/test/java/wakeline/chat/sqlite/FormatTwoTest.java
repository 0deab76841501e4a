package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static wakeline.chat.sqlite.OpenStore.CHAT;
import static wakeline.chat.sqlite.OpenStore.NOON;
import static wakeline.chat.sqlite.OpenStore.waiting;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.Todo;
import wakeline.chat.model.Usage;
import wakeline.chat.port.ChatStore;
import wakeline.chat.port.ChatStore.ChatExtras;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.health.HealthEvent;
import wakeline.health.HealthStore;
import wakeline.health.SqliteHealthStore;
import wakeline.health.WatchdogKind;
import wakeline.health.cron.JobScheduleHistory;
import wakeline.health.cron.SqliteJobNoteStore;
import wakeline.health.progress.ProgressLimits;
import wakeline.health.progress.SqliteProgressLimitStore;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.watchdog.pending.BootState;
import wakeline.watchdog.pending.PendingRestart;
import wakeline.watchdog.pending.PendingRestartTracker;

/** The fixture is what format 2 put on disk, and is never regenerated. */
class FormatTwoTest {
  private static final byte[] BYTES = {0, -1, 13, 10};
  private static final Attachment SENT = new Attachment("1", "ü 1.png", "image/png", 4, "/x/1");
  private static final Attachment KEPT = new Attachment("2", "b.bin", "x/y", 4, "");
  private static final HistorySlice HISTORY =
      new HistorySlice(
          new History(
              0,
              Stream.<Entry>of(
                      new Entry.Prompt("Plan it"),
                      new Entry.Reasoning("First this.", Duration.ofMillis(1200)),
                      new Entry.Tool(
                          "1",
                          "todo",
                          "plan",
                          false,
                          "a: b",
                          "no luck",
                          true,
                          Duration.ofMillis(40),
                          List.of(
                              new Todo("Pack", Todo.State.COMPLETED),
                              new Todo("Go", Todo.State.IN_PROGRESS))),
                      new Entry.Reply("Grüß dich 👋"))
                  .map(HistoryRow::withoutId)
                  .toList()),
          true,
          0,
          new Usage(10, 100, 30, 0.25));
  private static final List<HealthEvent> EVENTS =
      List.of(
          HealthEvent.kill("kill", WatchdogKind.LOOP, NOON, "Killed.", "stack"),
          new HealthEvent(
              "blind",
              HealthEvent.Kind.BLIND,
              NOON,
              Optional.of(NOON.plusSeconds(9)),
              "Asleep.",
              Optional.empty(),
              ""));
  private static final Map<String, JobScheduleHistory> NOTES =
      Map.of(
          "job",
          new JobScheduleHistory(
              "0 9 * * *",
              true,
              OffsetDateTime.parse("2026-03-01T09:00+05:30"),
              NOON,
              NOON.plusSeconds(5)));
  private static final ProgressLimits LIMITS =
      new ProgressLimits(Duration.ofMinutes(2), Duration.ofMinutes(7));

  OpenStore open;

  String fixture() {
    return "format-2.db";
  }

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("wakeline.db");
    try (InputStream fixture = getClass().getResourceAsStream(fixture())) {
      Files.copy(fixture, file);
    }
    open = OpenStore.at(file, ProcessKind.WINDOW);
  }

  @AfterEach
  void close() {
    open.close();
  }

  @Test
  void aChatOpensWhole() throws IOException {
    assertThat(open.outbox()).containsExactly(waiting("m", "look").withAttachments(List.of(SENT)));
    assertThat(OpenStore.<byte[]>committed(done -> open.store().loadContent(SENT, done)))
        .isEqualTo(BYTES);
    assertThat(open.extras())
        .isEqualTo(
            Map.of(
                CHAT.id(), new ChatExtras(List.of(KEPT), List.of("/x/1"), true, Optional.empty())));
    assertThat(
            OpenStore.<HistorySlice>committed(
                done -> open.store().loadPage(CHAT.id(), ChatStore.END, 9, done)))
        .isEqualTo(HISTORY);
    assertThat(
            OpenStore.<List<SearchHit>>committed(
                done -> open.store().search(SearchQuery.of("luck"), 9, done)))
        .hasSize(1);
  }

  @Test
  void healthOpensWhole() throws IOException {
    HealthStore.Stored health =
        OpenStore.committed(new SqliteHealthStore(open.database(), "home")::load);
    assertThat(health.events()).containsExactlyInAnyOrderElementsOf(EVENTS);
    assertThat(health.checkedAt()).contains(NOON);
    assertThat(health.shouldRun()).isTrue();
    assertThat(new SqliteJobNoteStore(open.database(), "home").load()).isEqualTo(NOTES);
    var limits = new CompletableFuture<ProgressLimits>();
    new SqliteProgressLimitStore(open.database(), "home").load(limits::complete);
    await().until(limits::isDone);
    assertThat(limits).isCompletedWithValue(LIMITS);
  }

  @Test
  void aPendingRestartIsStillPending() {
    var restarts = new PendingRestartTracker(open.database(), "home", HermesCatalogue.CATALOGUE);
    restarts.observe(new BootState.Unseen(), List.of());
    await().until(() -> !restarts.pending().get().isEmpty());
    assertThat(restarts.pending().get())
        .flatMap(PendingRestart::settings)
        .containsExactly(LoopSection.STRIKES);
  }
}
