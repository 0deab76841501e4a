package wakeline.connection;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.ChatJournal;
import wakeline.hermes.SessionToken;
import wakeline.link.GatewayAddress;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.loop.ThreadLoop;

/**
 * The window's saved connections, and the one that is open. It works on a thread of its own, since
 * it waits on the disk. Each action reports a sentence on failure, and nothing otherwise.
 */
public final class Switchboard implements AutoCloseable {
  private static final SessionToken NO_TOKEN = new SessionToken("");

  /** Starts the built-in gateway, which lives outside the core. */
  @FunctionalInterface
  public interface Demo {
    /** Where it listens, and its token. */
    record Started(GatewayAddress address, SessionToken token) {}

    /** Blocks. Starting it a second time gives the same gateway. */
    Started start() throws IOException;
  }

  /** The state of the board. Nothing is open on the first screen. */
  public record Board(boolean loaded, List<SavedConnection> saved, Optional<Connection> open) {}

  private interface Action {
    void run() throws IOException;
  }

  private final Core core;
  private final Demo demo;
  private final ThreadLoop thread = new ThreadLoop("wakeline-connections");
  private final Publisher<Board> board =
      new Publisher<>(new Board(false, List.of(), Optional.empty()));

  /** Tokens are never written to disk, so they last until the app quits. */
  private final Map<String, SessionToken> tokens = new HashMap<>();

  private Optional<Connection> open = Optional.empty();

  public Switchboard(Core core, Demo demo) {
    this.core = core;
    this.demo = demo;
  }

  public Published<Board> board() {
    return board;
  }

  /** Opens the connection that was open last, if any. */
  public void reopen(Consumer<Optional<String>> done) {
    perform(
        () -> {
          Optional<SavedConnection> last = core.saved().lastOpened();
          if (last.isPresent()) {

            switchTo(last.get());
          }
        },
        done);
  }

  /** Opens the gateway at this address, under its saved connection if it has one. */
  public void connect(GatewayAddress address, SessionToken token, Consumer<Optional<String>> done) {
    perform(() -> switchTo(core.saved().at(address), token), done);
  }

  /** Saves the connection and opens it. An empty token keeps the one given before. */
  public void open(
      SavedConnection connection, SessionToken token, Consumer<Optional<String>> done) {
    perform(() -> switchTo(connection, token), done);
  }

  public void openDemo(Consumer<Optional<String>> done) {
    perform(this::switchToDemo, done);
  }

  public void remove(SavedConnection connection, Consumer<Optional<String>> done) {
    perform(
        () -> {
          core.saved().remove(connection.id());
          tokens.remove(connection.id());
          if (open.filter(it -> it.saved().id().equals(connection.id())).isPresent()) {
            closeOpen();
          }
        },
        done);
  }

  @Override
  public void close() {
    thread.execute(this::closeOpen);
    thread.close();
  }

  private void switchTo(SavedConnection connection, SessionToken token) throws IOException {
    if (!token.equals(NO_TOKEN)) {
      tokens.put(connection.id(), token);
    }
    switchTo(connection);
  }

  private void switchTo(SavedConnection connection) throws IOException {
    if (connection.isDemo()) {
      switchToDemo();
    } else {
      start(connection, tokens.getOrDefault(connection.id(), NO_TOKEN));
    }
  }

  private void switchToDemo() throws IOException {
    Demo.Started started = demo.start();
    start(SavedConnection.demo(started.address()), started.token());
  }

  private void start(SavedConnection saved, SessionToken token) throws IOException {
    core.saved().saveAsOpened(saved, core.loop().wall());
    closeOpen();
    var connection = new Connection(core, saved, token, ChatJournal.NONE);
    connection.start(connection.chats()::openLatest);
    open = Optional.of(connection);
  }

  private void closeOpen() {
    open.ifPresent(Connection::close);
    open = Optional.empty();
  }

  private void perform(Action action, Consumer<Optional<String>> done) {
    thread.execute(
        () -> {
          Optional<String> failure = Optional.empty();
          List<SavedConnection> saved = board.get().saved();
          try {
            action.run();
            saved = core.saved().all();
          } catch (IOException e) {
            failure = Optional.of(String.valueOf(e.getMessage()));
          }
          board.set(new Board(true, saved, open));
          done.accept(failure);
        });
  }
}
