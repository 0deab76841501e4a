package wakeline.connection;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.ChatJournal;
import wakeline.chat.Chats;
import wakeline.hermes.rest.SessionToken;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.loop.ThreadLoop;
import wakeline.net.GatewayAddress;

/**
 * The window's saved connections, and the one that is open. It works on a thread of its own, since
 * it waits on the disk. Each action reports a sentence on failure, and nothing otherwise.
 */
public final class Switchboard implements AutoCloseable {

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
  private final Surroundings surroundings;
  private final Demo demo;
  private final Setup setup;
  private final ThreadLoop thread = new ThreadLoop("wakeline-connections");
  private final Publisher<Board> board =
      new Publisher<>(new Board(false, List.of(), Optional.empty()));
  private Optional<Connection> open = Optional.empty();

  public Switchboard(Core core, Surroundings surroundings, Demo demo) {
    this.core = core;
    this.surroundings = surroundings;
    this.demo = demo;
    this.setup = new Setup(core.saved(), surroundings);
  }

  public Published<Board> board() {
    return board;
  }

  public Setup setup() {
    return setup;
  }

  /** Opens the connection that was open last, if any. */
  public void reopen(Consumer<Optional<String>> done) {
    perform(
        () -> {
          Optional<SavedConnection> last = core.saved().lastOpened();
          if (last.isPresent()) {
            switchTo(last.get().isDemo() ? demo() : Access.stored(last.get(), surroundings));
          }
        },
        done);
  }

  /** Saves the connection and opens it. */
  public void open(SavedConnection connection, Consumer<Optional<String>> done) {
    perform(() -> switchTo(Access.stored(connection, surroundings)), done);
  }

  /** Saves what was typed, with its secrets, and opens it. Nothing can cancel this half way. */
  public void save(Applicant applicant, Consumer<Optional<String>> done) {
    perform(
        () -> start(Access.stored(setup.save(applicant, core.loop().wall()), surroundings)), done);
  }

  public void openDemo(Consumer<Optional<String>> done) {
    perform(() -> switchTo(demo()), done);
  }

  /** Forgets the sign-in. An open connection starts afresh, or its socket would live on. */
  public void signOut(SavedConnection connection, Consumer<Optional<String>> done) {
    perform(
        () -> {
          setup.signOut(connection);
          if (isOpen(connection)) {
            switchTo(Access.stored(connection, surroundings));
          }
        },
        done);
  }

  public void remove(SavedConnection connection, Consumer<Optional<String>> done) {
    perform(
        () -> {
          core.saved().checkRemovable(connection.id());
          // Secrets first: if the keychain is locked, the row is still there to try again with.
          setup.forget(connection);
          core.saved().remove(connection.id());
          if (isOpen(connection)) {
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

  private boolean isOpen(SavedConnection connection) {
    return open.filter(it -> it.saved().id().equals(connection.id())).isPresent();
  }

  private Access demo() throws IOException {
    Demo.Started started = demo.start();
    return Access.withToken(SavedConnection.demo(started.address()), started.token());
  }

  private void switchTo(Access access) throws IOException {
    core.saved().saveAsOpened(access.saved(), core.loop().wall());
    start(access);
  }

  private void start(Access access) {
    closeOpen();
    var connection = new Connection(core, access, ChatJournal.NONE);
    connection.start(() -> connection.chatsIfAny().ifPresent(Chats::openLatest));
    open = Optional.of(connection);
  }

  private void closeOpen() {
    open.ifPresent(Connection::close);
    open = Optional.empty();
  }

  private void perform(Action action, Consumer<Optional<String>> done) {
    thread.execute(
        () -> {
          Optional<String> failure = attempt(action);
          Optional<String> unlisted =
              attempt(() -> board.set(new Board(true, core.saved().all(), open)));
          if (unlisted.isPresent()) {
            board.set(new Board(true, board.get().saved(), open));
          }
          done.accept(failure.or(() -> unlisted));
        });
  }

  private static Optional<String> attempt(Action action) {
    try {
      action.run();
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
