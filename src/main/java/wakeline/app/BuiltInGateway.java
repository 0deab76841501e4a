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

/** The demo gateway as the rest of the app sees it, which is without importing it. */
final class BuiltInGateway implements ConnectionManager.Demo, FaultInjector, AutoCloseable {
  private final Path home;
  private final Publisher<Status> report =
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
    return report;
  }

  @Override
  public void inject(Fault which) {
    DemoGateway running = gateway;
    if (running != null) {
      switch (which) {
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
    ProcessState life =
        switch (status.state()) {
          case RUNNING -> ProcessState.RUNNING;
          case FROZEN -> ProcessState.FROZEN;
          case RELAUNCHING -> ProcessState.RELAUNCHING;
          case STOPPED -> ProcessState.STOPPED;
        };
    report.set(new Status(life, status.strikes(), status.lastExit(), status.watchdog()));
  }
}
