package wakeline.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import wakeline.loop.ThreadLoop;

/** One life of the gateway, from boot to exit. What it holds in memory ends with it. */
final class GatewayProcess {
  /** Called on the gateway's threads. */
  interface Observer extends LoopWatchdog.Observer {
    void frozen(boolean frozen);

    void restartAsked();
  }

  private static final Duration HEARTBEAT = Duration.ofSeconds(30);

  /** Time for the answer to a restart to leave. */
  private static final Duration LAST_WORDS = Duration.ofMillis(200);

  private final GatewayLoop loop;
  private final ThreadLoop watchdogThread = new ThreadLoop("demo-watchdog");
  private final WatchdogSettings watchdog;
  private final StateFiles state;
  private final Sessions sessions;
  private final Listener listener;
  private final TickListener tick;

  GatewayProcess(Path home, int port, String token, Observer observer) throws IOException {
    // Neither loop has a thread until it is first used, so a failure here leaves nothing running.
    loop = new GatewayLoop(observer::frozen);
    var config = ConfigFile.open(home);
    var chats = ChatStore.open(home);
    watchdog = WatchdogSettings.from(config.effective());
    var logs = new LogFiles(home, loop);
    tick = new TickListener();
    state = new StateFiles(logs, tick.port());
    sessions = new Sessions(loop, chats, config);
    var scheduler = new Scheduler(home, loop);
    Runnable restart = () -> loop.schedule(LAST_WORDS, observer::restartAsked);
    var ops = new OpsRoutes(state, logs, scheduler, this::turns, restart);
    var rest = new RestRoutes(config, chats, ops, loop);
    try {
      listener =
          Listener.open(port, loop, new Access(token), new Rpc(sessions, chats, config), rest);
    } catch (IOException e) {
      tick.close();
      throw e;
    }
    tick.start(loop);
    state.booted();
    scheduler.tick();
    loop.schedule(HEARTBEAT, this::beat);
    new LoopWatchdog(watchdog, watchdogThread, loop, observer).start();
    listener.start();
  }

  int port() {
    return listener.port();
  }

  WatchdogSettings watchdog() {
    return watchdog;
  }

  void cutLink() {
    listener.cut();
  }

  void freeze() {
    loop.freeze();
  }

  void thaw() {
    loop.thaw();
  }

  /** Ends with no goodbye, on the wire or in the ledger. */
  void kill() {
    halt();
    state.killed();
    listener.reset();
  }

  void exitWedged() {
    List<StackTraceElement> stack = loop.stack();
    halt();
    state.watchdogFired(watchdog, stack);
    listener.reset();
  }

  void stop() {
    loop.thaw();
    listener.sayGoodbye(sessions::closeAll);
    halt();
    state.stopped();
    listener.close();
  }

  private void halt() {
    watchdogThread.close();
    tick.close();
    loop.close();
  }

  private long turns() {
    return sessions.all().filter(it -> it.running().isPresent()).count();
  }

  private void beat() {
    state.beat(turns());
    loop.schedule(HEARTBEAT, this::beat);
  }
}
