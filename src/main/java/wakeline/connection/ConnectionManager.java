package wakeline.connection;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatListener;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.connection.setup.ConnectionSetup;
import wakeline.connection.setup.ConnectionTrial;
import wakeline.download.FileCache;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.io.Errors;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.loop.ThreadLoop;
import wakeline.net.GatewayAddress;
import wakeline.net.Remedy;

/**
 * Keeps the window's saved connections, each of them live unless it is paused. No method blocks.
 */
public final class ConnectionManager implements AutoCloseable {
  /** Starts the built-in gateway, which this layer must not depend on. */
  @FunctionalInterface
  public interface Demo {
    /** The address and the token of the running demo. */
    record Started(GatewayAddress address, GatewayToken token) {}

    /** Blocks until the gateway listens. A second call returns the same gateway. */
    Started start() throws IOException;
  }

  /**
   * The window's connections.
   *
   * @param open those that are live, and any paused one that the user has looked at, by name
   * @param shown one of those, or none on the first screen
   */
  public record State(
      boolean loaded,
      List<SavedConnection> saved,
      List<Connection> open,
      Optional<Connection> shown) {

    public List<Connection> live() {
      return open.stream().filter(it -> !it.isPaused()).toList();
    }

    /** The demo is left out unless it runs. */
    public List<SavedConnection> paused() {
      return saved.stream()
          .filter(it -> find(it.id()).map(Connection::isPaused).orElse(!it.isDemo()))
          .toList();
    }

    public Optional<Connection> find(String id) {
      return open.stream().filter(it -> it.saved().id().equals(id)).findFirst();
    }
  }

  /** How an action ended. The callback gets it on the manager's thread. */
  public sealed interface Result {
    record Done() implements Result {}

    record Failed(String message) implements Result {}
  }

  private interface Action {
    void run() throws IOException;
  }

  private final CoreServices core;
  private final LocalEnvironment environment;
  private final Demo demo;
  private final SavedConnectionStore store;
  private final ConnectionSetup setup;

  /** The actions wait for the disk and the keychain, and must run in the order requested. */
  private final ThreadLoop thread = new ThreadLoop("wakeline-connections");

  private final Publisher<State> state =
      new Publisher<>(new State(false, List.of(), List.of(), Optional.empty()));

  /** Only the manager's thread touches this. */
  private final Map<String, Connection> open = new HashMap<>();

  /** The lock guards this and the state, because switching must not wait for a keychain. */
  private String shownId = "";

  public ConnectionManager(CoreServices core, LocalEnvironment environment, Demo demo) {
    this.core = core;
    this.environment = environment;
    this.demo = demo;
    store = core.savedConnections();
    setup = new ConnectionSetup(store, environment);
  }

  public Published<State> state() {
    return state;
  }

  public ConnectionSetup setup() {
    return setup;
  }

  /** Starts every connection that is not paused, and shows the one that was shown last. */
  public void reopen(Consumer<Result> callback) {
    perform(
        () -> {
          Optional<SavedConnection> last = store.lastOpened();
          startUnpaused();
          if (last.isPresent()) {
            setShownId(last.get().id());
            openIfNeeded(last.get());
          }
        },
        callback);
  }

  /** Shows a connection. One that is live is shown at once, and no socket is touched. */
  public void show(String id, Consumer<Result> callback) {
    synchronized (this) {
      shownId = id;
      if (state.get().find(id).isPresent()) {
        publish(state.get().saved(), state.get().open());
      }
    }
    perform(
        () -> {
          Optional<SavedConnection> saved = store.findById(id);
          if (saved.isPresent()) {
            openIfNeeded(saved.get());
          }
          store.markOpened(id, core.loop().wall());
        },
        callback);
  }

  /** A paused connection has no socket, checks or guard. Its chats can still be read. */
  public void setPaused(String id, boolean paused, Consumer<Result> callback) {
    perform(
        () -> {
          Optional<SavedConnection> saved = store.findById(id);
          if (saved.isPresent() && paused != isPaused(id)) {
            store.setPaused(id, paused);
            start(gatewayOf(saved.get()), paused);
          }
        },
        callback);
  }

  /** Saves the connection, starts it and shows it. */
  public void open(SavedConnection connection, Consumer<Result> callback) {
    perform(() -> saveAndShow(setup.open(connection)), callback);
  }

  /** Saves what was typed, with its secrets, and opens it. Nothing can cancel this half way. */
  public void save(ConnectionTrial trial, Consumer<Result> callback) {
    perform(
        () -> {
          SavedConnection saved = setup.save(trial, core.loop().wall());
          start(setup.open(saved), false);
          setShownId(saved.id());
        },
        callback);
  }

  /** Starts the demo and shows it, beside the connections that are not paused. */
  public void openDemo(Consumer<Result> callback) {
    perform(
        () -> {
          startUnpaused();
          saveAndShow(startDemo());
        },
        callback);
  }

  /** Forgets the sign-in. An open connection is reopened, because its socket would live on. */
  public void signOut(SavedConnection connection, Consumer<Result> callback) {
    perform(
        () -> {
          setup.signOut(connection);
          if (!isPaused(connection.id())) {
            start(setup.open(connection), false);
          }
        },
        callback);
  }

  public void remove(SavedConnection connection, Consumer<Result> callback) {
    perform(
        () -> {
          store.checkRemovable(connection.id());
          // The secrets go first, so that a locked keychain leaves the row for another attempt.
          setup.removeSecrets(connection);
          store.remove(connection.id());
          close(connection.id());
          new FileCache(core.folders().files(), connection.id()).deleteAll();
        },
        callback);
  }

  @Override
  public void close() {
    thread.execute(() -> List.copyOf(open.keySet()).forEach(this::close));
    thread.close();
  }

  private void startUnpaused() throws IOException {
    Set<String> paused = store.pausedIds();
    for (SavedConnection saved : store.all()) {
      if (!saved.isDemo() && !paused.contains(saved.id())) {
        openIfNeeded(saved);
      }
    }
  }

  private void openIfNeeded(SavedConnection saved) throws IOException {
    if (!open.containsKey(saved.id())) {
      start(gatewayOf(saved), store.pausedIds().contains(saved.id()));
    }
  }

  private boolean isPaused(String id) {
    Connection connection = open.get(id);
    return connection == null || connection.isPaused();
  }

  private Gateway gatewayOf(SavedConnection saved) throws IOException {
    return saved.isDemo() ? startDemo() : setup.open(saved);
  }

  private Gateway startDemo() throws IOException {
    Demo.Started started = demo.start();
    var saved = SavedConnection.demo(started.address(), Products.DEFAULT);
    return GatewayContext.withToken(saved, started.token(), environment, Remedy.Advice.NONE).open();
  }

  private void saveAndShow(Gateway gateway) throws IOException {
    store.saveAsOpened(gateway.saved(), core.loop().wall());
    start(gateway, false);
    setShownId(gateway.saved().id());
  }

  /** Replaces the connection of the same id, if there is one. */
  private void start(Gateway gateway, boolean paused) {
    close(gateway.saved().id());
    var connection = new Connection(core, gateway, ChatListener.NONE);
    Optional<ChatService> chats = connection.chatsIfAny();
    // Nothing counts as read until the window says that the user is looking.
    chats.ifPresent(it -> it.setVisible(false));
    chats.ifPresent(it -> it.setOnScreen(false));
    Runnable openLatest = () -> chats.ifPresent(ChatService::openLatest);
    if (paused) {
      connection.startPaused(openLatest);
    } else {
      connection.start(openLatest);
    }
    open.put(gateway.saved().id(), connection);
  }

  private void close(String id) {
    Optional.ofNullable(open.remove(id)).ifPresent(Connection::close);
  }

  private synchronized void setShownId(String id) {
    shownId = id;
  }

  /**
   * If the connection that was asked for is not open, the one that is shown stays or another
   * follows.
   */
  private synchronized void publish(List<SavedConnection> saved, List<Connection> connections) {
    var next = new State(true, saved, connections, Optional.empty());
    Optional<Connection> shown =
        next.find(shownId)
            .or(() -> state.get().shown().filter(connections::contains))
            .or(() -> connections.stream().findFirst());
    for (Connection each : connections) {
      boolean isShown = shown.equals(Optional.of(each));
      // After a switch the user may be in another pane, so the chat pane reports when it is shown.
      if (!isShown || state.get().shown().isEmpty()) {
        each.chatsIfAny().ifPresent(chats -> chats.setOnScreen(isShown));
      }
    }
    state.set(new State(true, saved, connections, shown));
  }

  private void perform(Action action, Consumer<Result> callback) {
    thread.execute(
        () -> {
          Result result = attempt(action);
          List<Connection> connections =
              open.values().stream()
                  .sorted(
                      Comparator.comparing(it -> it.saved().name(), String.CASE_INSENSITIVE_ORDER))
                  .toList();
          Result listing = attempt(() -> publish(store.all(), connections));
          if (listing instanceof Result.Failed) {
            publish(state.get().saved(), connections);
          }
          callback.accept(result instanceof Result.Failed ? result : listing);
        });
  }

  private static Result attempt(Action action) {
    try {
      action.run();
      return new Result.Done();
    } catch (IOException e) {
      return new Result.Failed(Errors.message(e));
    }
  }
}
