package wakeline.connection;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatListener;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.connection.setup.ConnectionSetup;
import wakeline.connection.setup.ConnectionTrial;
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

/** Keeps the window's saved connections and the one that is open. No method blocks. */
public final class ConnectionManager implements AutoCloseable {
  /** Starts the built-in gateway, which this layer must not depend on. */
  @FunctionalInterface
  public interface Demo {
    /** The address and the token of the running demo. */
    record Started(GatewayAddress address, GatewayToken token) {}

    /** Blocks until the gateway listens. A second call returns the same gateway. */
    Started start() throws IOException;
  }

  /** What the window shows. No connection is open on the first screen. */
  public record State(boolean loaded, List<SavedConnection> saved, Optional<Connection> open) {}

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
      new Publisher<>(new State(false, List.of(), Optional.empty()));
  private Optional<Connection> open = Optional.empty();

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

  /** Opens the connection that was open last, if there is one. */
  public void reopen(Consumer<Result> callback) {
    perform(
        () -> {
          Optional<SavedConnection> last = store.lastOpened();
          if (last.isPresent()) {
            switchTo(last.get().isDemo() ? startDemo() : setup.open(last.get()));
          }
        },
        callback);
  }

  /** Saves the connection and opens it. */
  public void open(SavedConnection connection, Consumer<Result> callback) {
    perform(() -> switchTo(setup.open(connection)), callback);
  }

  /** Saves what was typed, with its secrets, and opens it. Nothing can cancel this half way. */
  public void save(ConnectionTrial trial, Consumer<Result> callback) {
    perform(() -> start(setup.open(setup.save(trial, core.loop().wall()))), callback);
  }

  public void openDemo(Consumer<Result> callback) {
    perform(() -> switchTo(startDemo()), callback);
  }

  /** Forgets the sign-in. An open connection is reopened, because its socket would live on. */
  public void signOut(SavedConnection connection, Consumer<Result> callback) {
    perform(
        () -> {
          setup.signOut(connection);
          if (isOpen(connection)) {
            switchTo(setup.open(connection));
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
          if (isOpen(connection)) {
            closeOpen();
          }
        },
        callback);
  }

  @Override
  public void close() {
    thread.execute(this::closeOpen);
    thread.close();
  }

  private boolean isOpen(SavedConnection connection) {
    return open.filter(it -> it.saved().id().equals(connection.id())).isPresent();
  }

  private Gateway startDemo() throws IOException {
    Demo.Started started = demo.start();
    var saved = SavedConnection.demo(started.address(), Products.DEFAULT);
    return GatewayContext.withToken(saved, started.token(), environment, Remedy.Advice.NONE).open();
  }

  private void switchTo(Gateway gateway) throws IOException {
    store.saveAsOpened(gateway.saved(), core.loop().wall());
    start(gateway);
  }

  private void start(Gateway gateway) {
    closeOpen();
    var connection = new Connection(core, gateway, ChatListener.NONE);
    connection.start(() -> connection.chatsIfAny().ifPresent(ChatService::openLatest));
    open = Optional.of(connection);
  }

  private void closeOpen() {
    open.ifPresent(Connection::close);
    open = Optional.empty();
  }

  private void perform(Action action, Consumer<Result> callback) {
    thread.execute(
        () -> {
          Result result = attempt(action);
          Result listing = attempt(() -> state.set(new State(true, store.all(), open)));
          if (listing instanceof Result.Failed) {
            state.set(new State(true, state.get().saved(), open));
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
