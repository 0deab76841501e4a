package wakeline.rig;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.view.ChatView;
import wakeline.connection.CoreServices;
import wakeline.connection.saved.Products;
import wakeline.desktop.AppFolders;
import wakeline.hermes.rest.SessionToken;
import wakeline.inbox.InboxItem;
import wakeline.link.LinkEvent;
import wakeline.net.GatewayAddress;
import wakeline.store.StoreResult;

/**
 * The whole app but for its window, on a throwaway home, with methods that block. A wait ends on
 * the change that satisfies it, not on a poll, so the benchmark can time it.
 */
public final class BlockingClient implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(90);

  private final Path home = Files.createTempDirectory("wakeline-client");
  private final Map<String, List<OutboxMessage.State>> states = new ConcurrentHashMap<>();
  private final Map<String, OutboxMessage> outbox = new ConcurrentHashMap<>();
  private final List<TurnResult> results = new CopyOnWriteArrayList<>();
  private final CoreServices core;
  private final ClientFactory.Running running;
  private Duration timeout = TIMEOUT;

  /** Returns once the link is up, with no chat open. */
  public BlockingClient(ClientFactory factory, URI gateway, String token) throws IOException {
    core =
        CoreServices.open(
            AppFolders.of(Map.of("WAKELINE_HOME", home.toString())), ProcessKind.WINDOW);
    var saved =
        core.savedConnections()
            .findOrCreate(GatewayAddress.parse(gateway.toString()), Products.DEFAULT);
    running = factory.start(core, saved, new SessionToken(token), new Journal());
    running.status().subscribe(_ -> changed());
    running.inbox().items().subscribe(_ -> changed());
    running.chats().listState().subscribe(_ -> changed());
    running.chats().view().subscribe(_ -> changed());
    awaitSocketAfter(0);
  }

  public ChatService chats() {
    return running.chats();
  }

  public List<InboxItem> inbox() {
    return running.inbox().items().get();
  }

  /** The chat that is open. */
  public ChatView view() {
    return chats().view().get();
  }

  /** The current socket's number, or 0 if there is none. */
  public long generation() {
    return running.status().get().generation();
  }

  /** Oldest first. */
  public List<LinkEvent> timeline() {
    return running.timeline().get().reversed();
  }

  /** Every finished turn of every chat, oldest first. */
  public List<TurnResult> results() {
    return List.copyOf(results);
  }

  /** Every state that the message has been in, oldest first. */
  public List<OutboxMessage.State> statesOf(OutboxMessage message) {
    return List.copyOf(states.getOrDefault(message.id(), List.of()));
  }

  public boolean isIn(OutboxMessage message, OutboxMessage.State state) {
    OutboxMessage now = outbox.get(message.id());
    return now != null && now.state() == state;
  }

  /** Whether the message's turn is over. */
  public boolean hasLeft(OutboxMessage message) {
    return !outbox.containsKey(message.id()) && states.containsKey(message.id());
  }

  /** What the open chat's running turn has said so far. */
  public String streamed() {
    ChatView.Running turn = view().running();
    return turn == null
        ? ""
        : turn.entries().stream()
            .map(entry -> entry instanceof Entry.Reply(String text) ? text : "")
            .collect(joining());
  }

  public String openNewChat() {
    return ask(chats()::openNew);
  }

  /** Opens a chat and returns what was known of it, before the gateway can bring it up to date. */
  public ChatView open(String chatId) {
    return ask(
        done ->
            core.loop()
                .execute(
                    () -> {
                      chats().open(chatId);
                      core.loop().execute(() -> done.accept(view()));
                    }));
  }

  /** Presses Enter in the open chat. */
  public OutboxMessage enter(String text) {
    return enter(view().id(), text);
  }

  public OutboxMessage enter(String chatId, String text) {
    return commit(done -> chats().send(chatId, text, done));
  }

  public void sendAgain(String chatId, OutboxMessage message) {
    commit(done -> chats().release(chatId, message.id(), message.text(), done));
  }

  /** Sends a prompt in the open chat and waits for the end of its turn. */
  public TurnResult say(String text) {
    return awaitResult(enter(text));
  }

  public void awaitAccepted(OutboxMessage message) {
    await("acceptance", () -> statesOf(message).contains(OutboxMessage.State.ACCEPTED));
  }

  /** The last turn to have finished once this message's has. */
  public TurnResult awaitResult(OutboxMessage message) {
    await("end of the turn", () -> hasLeft(message));
    return results.getLast();
  }

  public void awaitSocketAfter(long generation) {
    await("new socket", () -> generation() > generation);
  }

  /** Sets how long each later wait may take, for a link that is slow on purpose. */
  public synchronized void setTimeout(Duration timeout) {
    this.timeout = timeout;
  }

  public synchronized void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      while (!condition.getAsBoolean()) {
        long left = deadline - System.nanoTime();
        if (left <= 0) {
          throw new AssertionError(
              "No %s.%n%s%n%s%n%s".formatted(what, outbox.values(), view(), timeline()));
        }
        NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted before the " + what, e);
    }
  }

  @Override
  public void close() throws IOException {
    running.stop().run();
    core.close();
    TestFolders.delete(home);
  }

  private synchronized void changed() {
    notifyAll();
  }

  private static OutboxMessage commit(Consumer<Consumer<StoreResult<OutboxMessage>>> action) {
    return switch (BlockingClient.<StoreResult<OutboxMessage>>ask(action)) {
      case StoreResult.Ok(OutboxMessage message) -> message;
      case StoreResult.Failed(String reason) -> throw new AssertionError(reason);
    };
  }

  /** Waits for the one answer that a call gives its callback. */
  public static <T> T ask(Consumer<Consumer<T>> question) {
    var answer = new CompletableFuture<T>();
    question.accept(answer::complete);
    return answer.orTimeout(TIMEOUT.toSeconds(), SECONDS).join();
  }

  private final class Journal implements ChatListener {
    @Override
    public void onMessageChanged(String chatId, OutboxMessage message) {
      outbox.put(message.id(), message);
      states.computeIfAbsent(message.id(), _ -> new CopyOnWriteArrayList<>()).add(message.state());
      changed();
    }

    @Override
    public void onMessageRemoved(String chatId, OutboxMessage message) {
      outbox.remove(message.id());
      changed();
    }

    @Override
    public void onTurnEnded(String chatId, TurnResult result) {
      results.add(result);
      changed();
    }
  }
}
