package wakeline.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.ChatService;
import wakeline.chat.model.Request;
import wakeline.chat.port.ChatListener;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.PendingDecisions;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.hermes.chat.HermesChatGateway;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.inbox.Inbox;
import wakeline.inbox.InboxStore;
import wakeline.inbox.SqliteInboxStore;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkTiming;
import wakeline.loop.FakeLoop;
import wakeline.net.GatewayAddress;
import wakeline.simulation.gateway.SimulatedGateway;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.store.Database;
import wakeline.store.StoreResult;

/**
 * Two gateways with the same chat and request ids share the app's loop and its real database. All
 * that the user types for one is marked with that gateway's name, and only one of them gets
 * approvals.
 */
class TwoGatewaysTest {
  private static final int SCHEDULES = Integer.getInteger("gateways.seeds", 24);
  private static final List<String> CHATS = List.of("a", "b");
  private static final List<String> PROMPTS = List.of("yes", "count 9", "delete 1", "ask", "sudo");

  private final Queue<Runnable> fromDisk = new ConcurrentLinkedQueue<>();
  private final Map<String, Integer> answers = new HashMap<>();
  private FakeLoop time;
  private RandomGenerator random;
  private Database database;
  private ProcessLoop app;

  @Test
  void noMessageApprovalOrSecretCrossesBetweenThem(@TempDir Path folder) throws IOException {
    for (int seed = 0; seed < SCHEDULES; seed++) {
      try (Database opened = Database.open(folder.resolve(seed + ".db"))) {
        database = opened;
        play(seed);
      } catch (AssertionError e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }

    assertThat(answers)
        .as("the schedules reach every kind of answer")
        .containsOnlyKeys("allow", "deny", "question", "secret")
        .allSatisfy((_, count) -> assertThat(count).isGreaterThan(3));
  }

  private void play(int seed) throws IOException {
    time = new FakeLoop();
    random = new SplittableRandom(seed);
    fromDisk.clear();
    List<Side> sides =
        List.of(
            new Side("@home", "@work", List.of(Dialect.values()).get(seed % 3)),
            new Side("@work", "@home", Dialect.STANDALONE));
    launch(sides);
    for (int step = 0; step < 14; step++) {
      Side side = sides.get(random.nextInt(2));
      String chat = CHATS.get(random.nextInt(2));
      String prompt =
          PROMPTS.get(random.nextInt(side.gateway.installed == Dialect.STANDALONE ? 5 : 4));
      switch (random.nextInt(10)) {
        case 0 -> side.network.cut(SimulatedNetwork.Direction.BOTH);
        case 1 -> side.network.reset();
        case 2 -> launch(sides);
        // Both then raise a request with the same id at the same time.
        case 3, 4 -> sides.forEach(each -> each.type(chat, "delete 1"));
        default -> side.type(chat, prompt);
      }
      pass(Duration.ofMillis(random.nextInt(4_000)));
      sides.forEach(Side::answerInbox);
    }
    for (int round = 0;
        round == 0 || (round < 100 && !sides.stream().allMatch(Side::isSettled));
        round++) {
      pass(Duration.ofSeconds(5));
      sides.forEach(Side::answerInbox);
    }
    for (Side side : sides) {
      side.check();
    }
  }

  private void launch(List<Side> sides) throws IOException {
    if (app != null) {
      pass(Duration.ofSeconds(1));
      app.kill();
    }
    app = new ProcessLoop(time);
    sides.forEach(Side::start);
    pass(Duration.ofSeconds(2));
  }

  /** Waits for the database after each step, so that a seed always plays the same way. */
  private void pass(Duration duration) throws IOException {
    for (long left = duration.toMillis(); left > 0; left -= 100) {
      time.advance(Duration.ofMillis(100));
      database.await(_ -> true);
      for (Runnable task = fromDisk.poll(); task != null; task = fromDisk.poll()) {
        task.run();
      }
    }
  }

  private final class Side {
    final String mark;
    final String otherMark;
    final SimulatedGateway gateway;
    final SimulatedNetwork network;
    final List<String> typed = new ArrayList<>();
    final Set<String> discarded = new HashSet<>();
    final Set<String> allowed = new HashSet<>();
    final String connectionId;
    SqliteChatStore store;
    ChatService chats;
    Inbox inbox;

    Side(String mark, String otherMark, Dialect dialect) throws IOException {
      this.mark = mark;
      this.otherMark = otherMark;
      gateway = new SimulatedGateway(time, random, dialect);
      network = new SimulatedNetwork(time, gateway, Duration.ofMillis(random.nextInt(1, 80)));
      network.tap(frame -> assertThat(frame.toString()).doesNotContain(otherMark));
      CHATS.forEach(id -> gateway.addChat(id, "tui").title = id + mark);
      connectionId =
          new SavedConnectionStore(database)
              .findOrCreate(
                  GatewayAddress.parse("http://" + mark.substring(1) + ".invalid"),
                  Products.DEFAULT)
              .id();
    }

    void start() {
      network.appDied();
      ProcessLoop loop = app;
      var link =
          new JsonRpcGatewayClient(
              loop, network, new HermesProtocol(), LinkTiming.DEFAULT, random::nextDouble);
      store =
          new SqliteChatStore(
              database,
              task -> fromDisk.add(() -> loop.execute(task)),
              connectionId,
              0,
              ProcessKind.WINDOW);
      chats =
          new ChatService(
              loop,
              new HermesChatGateway(loop, link, network.rest(loop), ""),
              store,
              ChatListener.NONE);
      inbox = new Inbox(loop, new ReportingInStep(new SqliteInboxStore(database, connectionId)));
      inbox.items().subscribe(items -> assertThat(items.toString()).doesNotContain(otherMark));
      chats.listState().subscribe(list -> assertThat(list.toString()).doesNotContain(otherMark));
      inbox.start(
          () -> {
            inbox.follow(chats);
            chats.watchGateway();
            chats.start(link::start);
          });
    }

    void type(String chat, String prompt) {
      String text = prompt + " " + mark + " " + random.nextInt(1_000_000);
      chats.send(
          chat,
          text,
          result -> {
            if (result instanceof StoreResult.Ok) {
              typed.add(text);
            }
          });
    }

    void answerInbox() {
      inbox
          .items()
          .get()
          .forEach(item -> item.card().ifPresent(card -> answer(item.chatId(), card.request())));
      for (PendingDecisions.UndecidedMessage it : chats.decisions().get().messages()) {
        discarded.add(it.message().text());
        chats.withdraw(it.chatId(), it.message().id(), _ -> {});
      }
    }

    private void answer(String chat, Request request) {
      switch (request) {
        case Request.Approval it
            when mark.equals("@home") && it.choices().contains(Request.Choice.ONCE) -> {
          allowed.add(it.command());
          send("allow", chat, it, new Request.ApprovalAnswer(Request.Choice.ONCE));
        }
        case Request.Approval it ->
            send("deny", chat, it, new Request.ApprovalAnswer(Request.Choice.DENY));
        case Request.Questions it ->
            send("question", chat, it, new Request.QuestionAnswers(List.of(List.of(mark))));
        case Request.Secret it ->
            send("secret", chat, it, new Request.SecretAnswer("password" + mark));
        case Request.Unanswerable _ -> chats.stop(chat, _ -> {});
      }
    }

    private void send(String kind, String chat, Request request, Request.Answer answer) {
      answers.merge(kind, 1, Integer::sum);
      chats.answer(chat, request.id(), answer);
    }

    boolean isSettled() {
      return !gateway.process().isBusy()
          && chats.listState().get().rows().stream()
              .allMatch(row -> row.unsent() == 0 && row.activity() == ChatListState.Activity.IDLE);
    }

    void check() throws IOException {
      assertThat(isSettled()).as("%s is settled: %s", mark, chats.listState().get()).isTrue();
      List<String> ran =
          gateway.runs().stream()
              .flatMap(run -> run.prompt.lines())
              .filter(line -> !line.isEmpty())
              .toList();
      assertThat(ran).doesNotHaveDuplicates().isSubsetOf(typed);
      assertThat(typed).allMatch(text -> ran.contains(text) || discarded.contains(text));
      assertThat(gateway.consents).allMatch(consent -> allowed.contains(consent.command()));
      List<StoreResult<List<SearchHit>>> foreign = new ArrayList<>();
      store.search(SearchQuery.of(otherMark), 1, foreign::add);
      pass(Duration.ofMillis(200));
      assertThat(foreign).containsExactly(new StoreResult.Ok<>(List.of()));
    }
  }

  /** The fake loop takes tasks only from the test's thread. */
  private final class ReportingInStep implements InboxStore {
    private final InboxStore real;

    ReportingInStep(InboxStore real) {
      this.real = real;
    }

    @Override
    public void load(Consumer<StoreResult<List<Stored>>> done) {
      real.load(result -> fromDisk.add(() -> done.accept(result)));
    }

    @Override
    public void save(Stored stored) {
      real.save(stored);
    }

    @Override
    public void remove(String key) {
      real.remove(key);
    }
  }
}
