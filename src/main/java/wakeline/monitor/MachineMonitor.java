package wakeline.monitor;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.desktop.dbus.Bus;
import wakeline.io.OperatingSystem;
import wakeline.link.ProbeTrigger;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;
import wakeline.loop.ThreadLoop;

/** Reports wakes, network changes and power changes. Any thread may call it. */
public final class MachineMonitor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MachineMonitor.class);

  /** The loop is not the core's, because a stall of the core would then look like a sleep. */
  private final ThreadLoop loop = new ThreadLoop("wakeline-monitor");

  private final BlockingExecutor background = new BlockingExecutor("monitor-probe");
  private final MonitorScheduler scheduler =
      new MonitorScheduler(loop, background, new SystemSensors(), OperatingSystem.current());
  private @Nullable CompletableFuture<Cancellable> desktop;

  private MachineMonitor() {}

  /** Returns at once, because OSHI loads in the background. */
  public static MachineMonitor start() {
    var monitor = new MachineMonitor();
    monitor.scheduler.start();
    return monitor;
  }

  /**
   * Reports changes to the machine, and to the source address of the route to this host. The
   * listener runs on the monitor's thread and must not block.
   */
  public Cancellable watch(String gatewayHost, Consumer<ProbeTrigger> listener) {
    return scheduler.watch(gatewayHost, listener);
  }

  /**
   * Publishes false until the power source has been read. A machine with no battery is on mains.
   */
  public Published<Boolean> onMainsPower() {
    return scheduler.onMainsPower();
  }

  /** While hidden, as on battery, OSHI is polled less often. Wakes and routes are not affected. */
  public void setHidden(boolean hidden) {
    scheduler.setHidden(hidden);
  }

  /**
   * Also listens for the operating system's wake event. This joins the system bus on Linux and
   * starts AWT elsewhere, so only the window calls it, once it is showing.
   */
  public synchronized void listenToDesktop() {
    if (desktop == null) {
      desktop = CompletableFuture.supplyAsync(this::subscribeToDesktop, background);
    }
  }

  private Cancellable subscribeToDesktop() {
    try {
      return OperatingSystem.current() == OperatingSystem.LINUX
          ? LogindWakeListener.listen(Bus.system(System.getenv()), scheduler::onSystemWake)
          : AwtWakeListener.listen(scheduler::onSystemWake);
    } catch (RuntimeException | LinkageError e) {
      LOG.debug("The desktop does not announce wakes", e);
      return Cancellable.NONE;
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A pending subscription is cancelled later.
  public synchronized void close() {
    loop.close();
    background.close();
    if (desktop != null) {
      desktop.thenAccept(Cancellable::cancel);
    }
  }
}
