package wakeline.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.demo.DemoStatus.State;
import wakeline.demo.server.PortListener;
import wakeline.demo.wire.DemoJson;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.loop.ThreadLoop;

/**
 * A gateway inside this JVM, under a supervisor that relaunches it. Any thread may call; only
 * {@link #start} and {@link #close} block.
 */
public final class DemoGateway implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DemoGateway.class);
  private static final Duration RELAUNCH_PAUSE = Duration.ofSeconds(1);

  private final ThreadLoop supervisor = new ThreadLoop("demo-supervisor");
  private final Publisher<DemoStatus> status =
      new Publisher<>(new DemoStatus(State.STOPPED, 0, "", "", 0));
  private final String token = DemoJson.randomHex(48);
  private final Path home;
  private volatile int port;
  private volatile @Nullable GatewayProcess process;
  private Cancellable relaunch = Cancellable.NONE;
  private boolean closed;

  private DemoGateway(Path home) {
    this.home = home;
  }

  /** Starts on a free loopback port, keeping the config and the chats that the home holds. */
  public static DemoGateway start(Path home) throws IOException {
    var gateway = new DemoGateway(home.toAbsolutePath());
    try {
      CompletableFuture.runAsync(gateway::boot, gateway.supervisor).join();
      return gateway;
    } catch (CompletionException e) {
      gateway.close();
      throw new IOException(
          "The demo gateway could not start in " + home + ": " + e.getMessage(), e);
    }
  }

  /** Returns the address, which stays the same across relaunches. */
  public URI url() {
    return URI.create("http://" + PortListener.HOST + ":" + port);
  }

  /** Returns the session token, which stays the same across relaunches. */
  public String token() {
    return token;
  }

  public Path home() {
    return home;
  }

  public Published<DemoStatus> status() {
    return status;
  }

  /** Makes the open sockets drop all data without closing. New sockets work. */
  public void cutLink() {
    ifUp(GatewayProcess::cutLink);
  }

  /** Runs a job, a bot's turn, and another client's turn that asks for approval. */
  public void actElsewhere() {
    ifUp(GatewayProcess::actElsewhere);
  }

  /** Blocks the gateway's loop, so that nothing is answered until a thaw or the watchdog's kill. */
  public void freeze() {
    ifUp(GatewayProcess::freeze);
  }

  public void thaw() {
    ifUp(GatewayProcess::thaw);
  }

  /** Ends the gateway as {@code kill -9} would. The supervisor relaunches it. */
  public void crash() {
    supervisor.execute(
        () ->
            ifUp(
                running -> {
                  running.kill();
                  relaunchAfter("It was killed without warning.");
                }));
  }

  /** Stops the gateway in an orderly way. It stays down until {@link #restart}. */
  public void stop() {
    supervisor.execute(() -> shutDown(State.STOPPED, "It was stopped on purpose (exit 0)."));
  }

  /** Starts the gateway, after a planned stop if it is up. Watchdog settings apply from here. */
  public void restart() {
    supervisor.execute(
        () -> {
          if (process != null) {
            shutDown(State.RELAUNCHING, "It was restarted on purpose (exit 0).");
          }
          bootAgain();
        });
  }

  @Override
  public void close() {
    supervisor.execute(() -> closed = true);
    stop();
    supervisor.close();
  }

  private void ifUp(Consumer<GatewayProcess> action) {
    GatewayProcess current = process;
    if (current != null) {
      action.accept(current);
    }
  }

  private void boot() {
    int boot = status.get().boots() + 1;
    try {
      var booted = new GatewayProcess(home, port, token, new BootListener(boot));
      port = booted.port();
      process = booted;
      status.set(
          new DemoStatus(
              State.RUNNING, boot, status.get().lastExit(), booted.watchdog().describe(), 0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void bootAgain() {
    relaunch.cancel();
    if (closed) {
      return;
    }
    try {
      boot();
    } catch (UncheckedIOException e) {
      LOG.warn("The demo gateway could not start again", e);
      status.set(status.get().down(State.STOPPED, "It could not start: " + e.getMessage() + "."));
    }
  }

  private void shutDown(State next, String why) {
    relaunch.cancel();
    DemoStatus before = status.get();
    String lastExit = process == null ? before.lastExit() : why;
    ifUp(GatewayProcess::stop);
    process = null;
    status.set(before.down(next, lastExit));
  }

  private void relaunchAfter(String why) {
    process = null;
    status.set(status.get().down(State.RELAUNCHING, why));
    relaunch = supervisor.schedule(RELAUNCH_PAUSE, this::bootAgain);
  }

  /** Receives the reports of one boot's threads, and ignores them once that boot has ended. */
  private final class BootListener implements GatewayProcess.Listener {
    private final int boot;

    BootListener(int boot) {
      this.boot = boot;
    }

    @Override
    public void frozen(boolean frozen) {
      post(_ -> status.set(status.get().in(frozen ? State.FROZEN : State.RUNNING)));
    }

    @Override
    public void restartAsked() {
      post(_ -> restart());
    }

    @Override
    public void strikes(int missed) {
      post(_ -> status.set(status.get().withStrikes(missed)));
    }

    @Override
    public void wedged() {
      post(
          running -> {
            running.exitWedged();
            relaunchAfter("Its loop stopped answering, so the watchdog ended it (exit 75).");
          });
    }

    private void post(Consumer<GatewayProcess> action) {
      supervisor.execute(
          () -> {
            if (status.get().boots() == boot) {
              ifUp(action);
            }
          });
    }
  }
}
