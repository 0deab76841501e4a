package wakeline.app;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import wakeline.connection.Switchboard;
import wakeline.demo.DemoGateway;
import wakeline.demo.DemoStatus;
import wakeline.hermes.SessionToken;
import wakeline.link.GatewayAddress;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.ui.faults.Faults;

/** The demo gateway as the rest of the app sees it, which is without importing it. */
final class BuiltInGateway implements Switchboard.Demo, Faults, AutoCloseable {
  private final Path home;
  private final Publisher<Report> report = new Publisher<>(new Report(Life.STOPPED, 0, "", ""));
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
        GatewayAddress.parse(running.url().toString()), new SessionToken(running.token()));
  }

  @Override
  public Published<Report> report() {
    return report;
  }

  @Override
  public void flip(Switch which) {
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
    Life life =
        switch (status.state()) {
          case RUNNING -> Life.RUNNING;
          case FROZEN -> Life.FROZEN;
          case RELAUNCHING -> Life.RELAUNCHING;
          case STOPPED -> Life.STOPPED;
        };
    report.set(new Report(life, status.strikes(), status.lastExit(), status.watchdog()));
  }
}
