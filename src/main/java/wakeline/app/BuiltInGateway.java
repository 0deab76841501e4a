package wakeline.app;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import wakeline.connection.ConnectionManager;
import wakeline.demo.DemoGateway;
import wakeline.demo.DemoStatus;
import wakeline.gateway.GatewayToken;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.net.GatewayAddress;
import wakeline.ui.faults.FaultInjector;

/** Adapts the demo gateway to interfaces, so that no other package depends on the demo. */
final class BuiltInGateway implements ConnectionManager.Demo, FaultInjector, AutoCloseable {
  private final Path home;
  private final Publisher<Status> published =
      new Publisher<>(new Status(ProcessState.STOPPED, 0, "", ""));
  private volatile @Nullable DemoGateway gateway;

  BuiltInGateway(Path home) {
    this.home = home;
  }

  @Override
  public Started start() throws IOException {
    DemoGateway running = gateway;
    if (running == null) {
      DemoGateway started = DemoGateway.start(home);
      started.status().subscribe(_ -> publish(started));
      publish(started);
      running = started;
      gateway = started;
    }
    return new Started(
        GatewayAddress.parse(running.url().toString()), new GatewayToken(running.token()));
  }

  @Override
  public Published<Status> status() {
    return published;
  }

  @Override
  public void inject(Fault fault) {
    DemoGateway running = gateway;
    if (running != null) {
      switch (fault) {
        case ACT_ELSEWHERE -> running.actElsewhere();
        case CUT_LINK -> running.cutLink();
        case FREEZE -> running.freeze();
        case THAW -> running.thaw();
        case CRASH -> running.crash();
        case STOP -> running.stop();
        case RESTART -> running.restart();
      }
    }
  }

  @Override
  public void close() {
    DemoGateway running = gateway;
    if (running != null) {
      running.close();
    }
  }

  private synchronized void publish(DemoGateway running) {
    DemoStatus status = running.status().get();
    ProcessState state =
        switch (status.state()) {
          case RUNNING -> ProcessState.RUNNING;
          case FROZEN -> ProcessState.FROZEN;
          case RELAUNCHING -> ProcessState.RELAUNCHING;
          case STOPPED -> ProcessState.STOPPED;
        };
    published.set(new Status(state, status.strikes(), status.lastExit(), status.watchdog()));
  }
}
