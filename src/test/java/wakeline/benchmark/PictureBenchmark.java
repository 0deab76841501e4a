package wakeline.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Platform;
import wakeline.chat.ChatService;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.connection.TestGateways;
import wakeline.connection.saved.Products;
import wakeline.desktop.AppFolders;
import wakeline.download.DownloadService;
import wakeline.download.RemoteFile;
import wakeline.gateway.SavedConnection;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;
import wakeline.rig.TestFolders;

/**
 * Scrolls through a chat of 200 pictures three times, in a real window. It prints the frames' times
 * and the live heap after each pass, and exits 1 if a goal is missed.
 */
public final class PictureBenchmark {
  private static final int PICTURES = 200;
  private static final int FRAME_GOAL = 16;
  private static final int PIXELS_A_FRAME = 40;

  private PictureBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path home = Files.createTempDirectory("wakeline-pictures");
    boolean met = false;
    Platform.startup(() -> Platform.setImplicitExit(false));
    try (CoreServices core =
        CoreServices.open(
            AppFolders.of(Map.of("WAKELINE_HOME", home.toString())), ProcessKind.WINDOW)) {
      met = run(core);
    } catch (Exception e) {
      e.printStackTrace();
      met = false;
    } finally {
      TestFolders.delete(home);
    }
    System.exit(met ? 0 : 1);
  }

  private static boolean run(CoreServices core) throws IOException {
    SavedConnection saved =
        core.savedConnections()
            .findOrCreate(GatewayAddress.parse("http://127.0.0.1:1"), Products.DEFAULT);
    var record =
        new ChatRecord("pictures", new ChatIds("stored", ""), "Pictures", true, Instant.now());
    byte[] chart;
    try (var in = PictureBenchmark.class.getResourceAsStream("/wakeline/demo/disk-use.png")) {
      chart = in.readAllBytes();
    }
    // A connection that is not started does not dial, so the pictures come from the disk.
    try (var connection =
        new Connection(
            core,
            TestGateways.withToken(core, saved, new SessionToken("any")),
            ChatListener.NONE)) {
      DownloadService downloads = connection.downloads().orElseThrow();
      List<HistoryRow> rows = new ArrayList<>();
      for (int n = 0; n < PICTURES; n++) {
        rows.add(HistoryRow.withoutId(new Entry.Prompt("Chart " + n + ", please.")));
        rows.add(
            HistoryRow.withoutId(new Entry.Reply("Here it is.\n\nMEDIA:/charts/" + n + ".png")));
        downloads.keep(RemoteFile.uploaded(record.id(), "/charts/" + n + ".png"), chart);
      }
      new SqliteChatStore(core.database(), core.loop(), saved.id(), 0, ProcessKind.WINDOW)
          .saveHistory(record, History.EMPTY, new History(0, rows));
      ChatService chats = connection.chats();
      try (var window = new ChatWindow(chats, downloads)) {
        chats.start(() -> {});
        IO.println(
            "| Pass | Frames | With a picture | Median | p95 | Live heap |\n|---|---|---|---|---|---|");
        boolean met = true;
        List<Long> heaps = new ArrayList<>();
        for (int pass = 1; pass <= 3; pass++) {
          chats.openNew(_ -> {});
          TranscriptBenchmark.await(() -> !window.shows("Chart"));
          window.timeUntilShown(() -> chats.open(record.id()), "Here it is.");
          var withPicture = new AtomicInteger();
          var steps = new AtomicInteger();
          List<ChatWindow.Time> frames =
              window.frames(
                  () -> true,
                  () -> {
                    while (!window.shows("Chart 0,")) {
                      withPicture.addAndGet(window.scrollUp(PIXELS_A_FRAME) > 0 ? 1 : 0);
                      steps.incrementAndGet();
                      LockSupport.parkNanos(Duration.ofMillis(16).toNanos());
                    }
                  });
          // JavaFX lets go of a collected picture's texture only when it next draws a picture.
          System.gc();
          window.frames(
              () -> true,
              () -> {
                for (int step = 0; step < 20; step++) {
                  window.scrollUp(-PIXELS_A_FRAME);
                  LockSupport.parkNanos(Duration.ofMillis(16).toNanos());
                }
              });
          System.gc();
          heaps.add((Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20);
          double p95 =
              TranscriptBenchmark.percentile(frames, it -> Math.max(it.cpu(), it.wall()), 95);
          met &= p95 < FRAME_GOAL;
          IO.println(
              "| %d | %d | %d%% | %.1f ms | %.1f ms | %d MB |"
                  .formatted(
                      pass,
                      frames.size(),
                      100 * withPicture.get() / steps.get(),
                      TranscriptBenchmark.percentile(
                          frames, it -> Math.max(it.cpu(), it.wall()), 50),
                      p95,
                      heaps.getLast()));
        }
        return met && heaps.getLast() <= heaps.getFirst() * 1.1;
      }
    }
  }
}
