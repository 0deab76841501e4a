package wakeline.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import wakeline.demo.chat.DemoChatStore;
import wakeline.demo.chat.OtherClients;
import wakeline.demo.chat.RpcDispatcher;
import wakeline.demo.chat.SessionRegistry;
import wakeline.demo.chat.SessionRoutes;
import wakeline.demo.ops.DemoConfigFile;
import wakeline.demo.ops.DemoCronScheduler;
import wakeline.demo.ops.JobRoutes;
import wakeline.demo.ops.LogFiles;
import wakeline.demo.ops.LoopWatchdog;
import wakeline.demo.ops.LoopWatchdogSettings;
import wakeline.demo.ops.OpsRoutes;
import wakeline.demo.ops.StateFiles;
import wakeline.demo.server.AccessPolicy;
import wakeline.demo.server.FileRoute;
import wakeline.demo.server.GatewayLoop;
import wakeline.demo.server.PortListener;
import wakeline.demo.server.RestRoutes;
import wakeline.demo.server.TickListener;
import wakeline.loop.ThreadLoop;

/** Stands for one process of the gateway, from boot to exit. Its state in memory ends with it. */
final class GatewayProcess {
  /** Its methods are called on the gateway's threads. */
  interface Listener extends LoopWatchdog.Listener {
    void frozen(boolean frozen);

    void restartAsked();
  }

  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(30);

  /** This leaves time to send the response to a restart request. */
  private static final Duration RESTART_DELAY = Duration.ofMillis(200);

  private final GatewayLoop loop;
  private final ThreadLoop watchdogThread = new ThreadLoop("demo-watchdog");
  private final LoopWatchdogSettings watchdog;
  private final StateFiles state;
  private final SessionRegistry sessions;
  private final PortListener portListener;
  private final TickListener tick;

  GatewayProcess(Path home, int port, String token, Listener listener) throws IOException {
    // Neither loop has a thread until it is first used, so a failure here leaves nothing running.
    loop = new GatewayLoop(listener::frozen);
    var config = DemoConfigFile.open(home);
    var chats = DemoChatStore.open(home);
    watchdog = LoopWatchdogSettings.from(config.effective());
    var logs = new LogFiles(home, loop);
    tick = new TickListener();
    state = new StateFiles(logs, tick.port());
    sessions = new SessionRegistry(loop, chats, config);
    var scheduler = new DemoCronScheduler(home, loop);
    Runnable restart = () -> loop.schedule(RESTART_DELAY, listener::restartAsked);
    var ops = new OpsRoutes(state, logs, this::turns, restart);
    var rest =
        new RestRoutes(
            config,
            new SessionRoutes(chats, sessions, loop),
            ops,
            new JobRoutes(scheduler, loop),
            new FileRoute(config.path().resolveSibling("attachments")));
    try {
      portListener =
          PortListener.open(
              port,
              loop,
              new AccessPolicy(token),
              new RpcDispatcher(sessions, chats, config),
              rest);
    } catch (IOException e) {
      tick.close();
      throw e;
    }
    tick.start(loop);
    state.booted();
    scheduler.tick();
    loop.schedule(HEARTBEAT_INTERVAL, this::writeHeartbeat);
    new LoopWatchdog(watchdog, watchdogThread, loop, listener).start();
    portListener.start();
  }

  int port() {
    return portListener.port();
  }

  LoopWatchdogSettings watchdog() {
    return watchdog;
  }

  void cutLink() {
    portListener.cut();
  }

  void actElsewhere() {
    loop.execute(new OtherClients(sessions)::act);
  }

  void freeze() {
    loop.freeze();
  }

  void thaw() {
    loop.thaw();
  }

  /** Ends the gateway without a close frame and without a record of its exit. */
  void kill() {
    halt();
    state.killed();
    portListener.reset();
  }

  void exitWedged() {
    List<StackTraceElement> stack = loop.stack();
    halt();
    state.watchdogFired(watchdog, stack);
    portListener.reset();
  }

  void stop() {
    loop.thaw();
    portListener.closeGracefully(sessions::closeAll);
    halt();
    state.stopped();
    portListener.close();
  }

  private void halt() {
    watchdogThread.close();
    tick.close();
    loop.close();
  }

  private long turns() {
    return sessions.all().filter(it -> it.running().isPresent()).count();
  }

  private void writeHeartbeat() {
    state.beat(turns());
    loop.schedule(HEARTBEAT_INTERVAL, this::writeHeartbeat);
  }
}
