package wakeline.benchmark;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import javafx.application.Platform;
import wakeline.benchmark.ChatWindow.Time;
import wakeline.chat.ChatSearch;
import wakeline.chat.ChatService;
import wakeline.chat.model.History;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.TestHistories;
import wakeline.chat.port.ChatListener;
import wakeline.chat.port.ChatStore;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.connection.TestGateways;
import wakeline.connection.saved.Products;
import wakeline.desktop.AppFolders;
import wakeline.desktop.EmojiFont;
import wakeline.gateway.SavedConnection;
import wakeline.hermes.chat.HermesChatGateway;
import wakeline.hermes.rest.SessionToken;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Loop;
import wakeline.net.GatewayAddress;
import wakeline.rig.SampleMarkdown;
import wakeline.rig.TestFolders;
import wakeline.store.StoreResult;

/**
 * Times opening a long chat from the cache and streaming into it, in a real window. The arguments
 * are the chats' lengths. It prints a table, and exits 1 if a goal is missed.
 */
public final class TranscriptBenchmark {
  private static final int OPENINGS = 7;
  private static final int TOKENS_A_SECOND = 200;
  private static final int OPEN_GOAL = 300;
  private static final int FRAME_GOAL = 16;

  private final CoreServices core;
  private final LongChat chat;
  private final String id;
  private final List<String> rows = new ArrayList<>();
  private boolean met = true;

  private TranscriptBenchmark(CoreServices core, LongChat chat) {
    this.core = core;
    this.chat = chat;
    this.id = chat.record().id();
  }

  public static void main(String[] args) throws IOException {
    Path home = Files.createTempDirectory("wakeline-transcript");
    boolean met = true;
    try {
      Platform.startup(() -> Platform.setImplicitExit(false));
      EmojiFont.install(home);
      IO.println(
          "| Messages | Figure | By the clock | Thread's CPU | Goal |\n|---|---|---|---|---|");
      for (String length : args.length == 0 ? new String[] {"10000", "100000"} : args) {
        var folders = AppFolders.of(Map.of("WAKELINE_HOME", home.resolve(length).toString()));
        try (CoreServices core = CoreServices.open(folders, ProcessKind.WINDOW)) {
          var benchmark = new TranscriptBenchmark(core, new LongChat(Integer.parseInt(length)));
          benchmark.run();
          benchmark.rows.forEach(IO::println);
          met &= benchmark.met;
        }
      }
    } catch (Exception e) {
      e.printStackTrace();
      met = false;
    } finally {
      TestFolders.delete(home);
    }
    System.exit(met ? 0 : 1);
  }

  private void run() throws IOException, InterruptedException {
    var gateway = new LongChatGateway(chat.history(), SampleMarkdown.tokens(20), TOKENS_A_SECOND);
    SavedConnection saved =
        core.savedConnections()
            .findOrCreate(GatewayAddress.parse(gateway.serve()), Products.DEFAULT);
    var store =
        new SqliteChatStore(core.database(), core.loop(), saved.id(), 0, ProcessKind.WINDOW);
    store.saveHistory(chat.record(), History.EMPTY, TestHistories.history(chat.history()));
    await(() -> lastPage(store).history().first() == chat.messages() - 1);

    List<Time> openings = new ArrayList<>();
    for (int trial = 0; trial < OPENINGS; trial++) {
      openings.add(openOffline(saved, trial == OPENINGS - 1));
    }
    report("Opening from the cache, the first time", List.of(openings.getFirst()), 100, 0);
    report("Opening from the cache, median of " + OPENINGS, openings, 50, OPEN_GOAL);
    stream(saved, gateway);
    gateway.stop();
  }

  /** A new connection has nothing in memory, and one that is not started does not dial. */
  private Time openOffline(SavedConnection saved, boolean explore) {
    try (Connection connection = connect(saved);
        var window = new ChatWindow(connection.chats(), connection.downloads().orElseThrow())) {
      ChatService chats = connection.chats();
      TranscriptBenchmark.<String>ask(opened -> chats.start(() -> chats.openNew(opened)));
      LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
      Time opening = window.timeUntilShown(() -> chats.open(id), chat.tag(chat.messages() - 1));
      await(() -> !chats.view().get().loading());
      if (explore) {
        Time home = window.timeUntilShown(window::pressHome, chat.tag(0));
        report("Jumping to the first message", List.of(home), 100, 0);
        search(chats, "Searching for the first message", chat.tag(0), 1);
        search(chats, "Searching for two characters that no message has", "海鸥", 0);
      }
      return opening;
    }
  }

  private void search(ChatService chats, String figure, String words, int expected) {
    Time start = Time.now();
    StoreResult<ChatSearch.Hits> found =
        ask(done -> chats.search().searchHere(SearchQuery.of(words), done));
    if (!(found instanceof StoreResult.Ok(ChatSearch.Hits hits)) || hits.all().size() != expected) {
      throw new IllegalStateException(figure + " gave " + found);
    }
    rows.add(row(figure, millis(Time.now().since(start).wall()), "", ""));
  }

  private void stream(SavedConnection saved, LongChatGateway gateway) {
    Loop loop = core.loop();
    JsonRpcGatewayClient link =
        TestGateways.withToken(core, saved, new SessionToken("any")).newLink(loop);
    var store = new SqliteChatStore(core.database(), loop, saved.id(), 0, ProcessKind.WINDOW);
    var chats =
        new ChatService(
            loop,
            new HermesChatGateway(loop, link, gateway.rest(loop), ""),
            store,
            ChatListener.NONE);
    try (var window = new ChatWindow(chats, connect(saved).downloads().orElseThrow())) {
      chats.start(() -> chats.open(id, link::start));
      await(() -> !chats.view().get().loading());
      chats.send(id, "Give me a long answer.", _ -> {});
      List<Time> frames =
          window.frames(
              () -> chats.view().get().running() != null,
              () -> await(() -> chats.view().get().history().size() == chat.messages() + 2));
      String streaming = "A frame at " + TOKENS_A_SECOND + " tokens a second, ";
      report(streaming + "median of " + frames.size(), frames, 50, 0);
      report(streaming + "p95", frames, 95, FRAME_GOAL);
    } finally {
      loop.execute(link::stop);
    }
  }

  private Connection connect(SavedConnection saved) {
    return new Connection(
        core, TestGateways.withToken(core, saved, new SessionToken("any")), new ChatListener() {});
  }

  private HistorySlice lastPage(ChatStore store) {
    StoreResult<HistorySlice> page = ask(done -> store.loadPage(id, ChatStore.END, 1, done));
    return ((StoreResult.Ok<HistorySlice>) page).value();
  }

  /** A goal of zero is none. */
  private void report(String figure, List<Time> times, int percentile, int goal) {
    double wall = percentile(times, Time::wall, percentile);
    double cpu = percentile(times, Time::cpu, percentile);
    boolean within = Math.max(wall, cpu) < goal;
    met &= goal == 0 || within;
    String verdict = goal == 0 ? "" : goal + " ms: " + (within ? "met" : "**missed**");
    rows.add(row(figure, millis(wall), millis(cpu), verdict));
  }

  private String row(String figure, String wall, String cpu, String verdict) {
    return String.format(
        Locale.US, "| %,d | %s | %s | %s | %s |", chat.messages(), figure, wall, cpu, verdict);
  }

  private static String millis(double time) {
    return String.format(Locale.US, time < 20 ? "%.1f ms" : "%.0f ms", time);
  }

  static double percentile(List<Time> times, ToDoubleFunction<Time> clock, int rank) {
    double[] sorted = times.stream().mapToDouble(clock).sorted().toArray();
    return sorted[Math.ceilDiv(sorted.length * rank, 100) - 1];
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + MINUTES.toNanos(5);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException("The benchmark waited five minutes for a step.");
      }
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }

  private static <T> T ask(Consumer<Consumer<T>> question) {
    var answer = new CompletableFuture<T>();
    question.accept(answer::complete);
    return answer.orTimeout(2, MINUTES).join();
  }
}
