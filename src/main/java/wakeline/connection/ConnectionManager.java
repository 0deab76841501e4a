package wakeline.connection;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatListener;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.connection.saved.SavedConnection;
import wakeline.connection.setup.ConnectionSetup;
import wakeline.connection.setup.ConnectionTrial;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Errors;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.loop.ThreadLoop;
import wakeline.net.GatewayAddress;

/**
 * The window's saved connections, and the one that is open. It works on a thread of its own, since
 * it waits on the disk. Each action reports a sentence on failure, and nothing otherwise.
 */
public final class ConnectionManager implements AutoCloseable {

  /** Starts the built-in gateway, which lives outside the core. */
  @FunctionalInterface
  public interface Demo {
    /** Where it listens, and its token. */
    record Started(GatewayAddress address, SessionToken token) {}

    /** Blocks. Starting it a second time gives the same gateway. */
    Started start() throws IOException;
  }

  /** The state of the board. Nothing is open on the first screen. */
  public record State(boolean loaded, List<SavedConnection> saved, Optional<Connection> open) {}

  private interface Action {
    void run() throws IOException;
  }

  private final CoreServices core;
  private final LocalEnvironment environment;
  private final Demo demo;
  private final ConnectionSetup setup;
  private final ThreadLoop thread = new ThreadLoop("wakeline-connections");
  private final Publisher<State> state =
      new Publisher<>(new State(false, List.of(), Optional.empty()));
  private Optional<Connection> open = Optional.empty();

  public ConnectionManager(CoreServices core, LocalEnvironment environment, Demo demo) {
    this.core = core;
    this.environment = environment;
    this.demo = demo;
    this.setup = new ConnectionSetup(core.savedConnections(), environment);
  }

  public Published<State> state() {
    return state;
  }

  public ConnectionSetup setup() {
    return setup;
  }

  /** Opens the connection that was open last, if any. */
  public void reopen(Consumer<Optional<String>> callback) {
    perform(
        () -> {
          Optional<SavedConnection> last = core.savedConnections().lastOpened();
          if (last.isPresent()) {
            switchTo(
                last.get().isDemo() ? demo() : ConnectionEndpoints.stored(last.get(), environment));
          }
        },
        callback);
  }

  /** Saves the connection and opens it. */
  public void open(SavedConnection connection, Consumer<Optional<String>> callback) {
    perform(() -> switchTo(ConnectionEndpoints.stored(connection, environment)), callback);
  }

  /** Saves what was typed, with its secrets, and opens it. Nothing can cancel this half way. */
  public void save(ConnectionTrial trial, Consumer<Optional<String>> callback) {
    perform(
        () -> start(ConnectionEndpoints.stored(setup.save(trial, core.loop().wall()), environment)),
        callback);
  }

  public void openDemo(Consumer<Optional<String>> callback) {
    perform(() -> switchTo(demo()), callback);
  }

  /** Forgets the sign-in. An open connection starts afresh, or its socket would live on. */
  public void signOut(SavedConnection connection, Consumer<Optional<String>> callback) {
    perform(
        () -> {
          setup.signOut(connection);
          if (isOpen(connection)) {
            switchTo(ConnectionEndpoints.stored(connection, environment));
          }
        },
        callback);
  }

  public void remove(SavedConnection connection, Consumer<Optional<String>> callback) {
    perform(
        () -> {
          core.savedConnections().checkRemovable(connection.id());
          // Secrets first: if the keychain is locked, the row is still there to try again with.
          setup.removeSecrets(connection);
          core.savedConnections().remove(connection.id());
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

  private ConnectionEndpoints demo() throws IOException {
    Demo.Started started = demo.start();
    return ConnectionEndpoints.withToken(SavedConnection.demo(started.address()), started.token());
  }

  private void switchTo(ConnectionEndpoints endpoints) throws IOException {
    core.savedConnections().saveAsOpened(endpoints.saved(), core.loop().wall());
    start(endpoints);
  }

  private void start(ConnectionEndpoints endpoints) {
    closeOpen();
    var connection = new Connection(core, endpoints, ChatListener.NONE);
    connection.start(() -> connection.chatsIfAny().ifPresent(ChatService::openLatest));
    open = Optional.of(connection);
  }

  private void closeOpen() {
    open.ifPresent(Connection::close);
    open = Optional.empty();
  }

  private void perform(Action action, Consumer<Optional<String>> callback) {
    thread.execute(
        () -> {
          Optional<String> failure = attempt(action);
          Optional<String> unlisted =
              attempt(() -> state.set(new State(true, core.savedConnections().all(), open)));
          if (unlisted.isPresent()) {
            state.set(new State(true, state.get().saved(), open));
          }
          callback.accept(failure.or(() -> unlisted));
        });
  }

  private static Optional<String> attempt(Action action) {
    try {
      action.run();
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(Errors.message(e));
    }
  }
}
