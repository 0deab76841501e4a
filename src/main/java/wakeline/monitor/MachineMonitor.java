package wakeline.monitor;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.io.OperatingSystem;
import wakeline.link.ProbeTrigger;
import wakeline.loop.Cancellable;
import wakeline.loop.ThreadLoop;

/** Reports wakes, network changes and power changes. Any thread may call it. */
public final class MachineMonitor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MachineMonitor.class);

  private final ThreadLoop loop = new ThreadLoop("monitor");

  // Each Reading holds one thread at most. Those requested while the monitor closes are discarded.
  private final ExecutorService background =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          Thread.ofPlatform().name("monitor-reading-", 1).daemon().factory(),
          new ThreadPoolExecutor.DiscardPolicy());

  private final MonitorScheduler scheduler =
      new MonitorScheduler(loop, background, new SystemSensors(), OperatingSystem.current());
  private @Nullable CompletableFuture<Cancellable> desktop;

  private MachineMonitor() {}

  /** Returns at once; OSHI loads on a thread of its own. */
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

  /** While hidden, as on battery, OSHI is polled less often. Wakes and routes are not affected. */
  public void setHidden(boolean hidden) {
    scheduler.setHidden(hidden);
  }

  /**
   * Also takes the operating system's own word for a wake, where it gives one. This joins the
   * system bus on Linux and starts AWT elsewhere, so only the window calls it, once it is showing.
   */
  public synchronized void listenToDesktop() {
    if (desktop == null) {
      desktop = CompletableFuture.supplyAsync(this::subscribeToDesktop, background);
    }
  }

  private Cancellable subscribeToDesktop() {
    try {
      if (OperatingSystem.current() != OperatingSystem.LINUX) {
        return AwtWakeListener.listen(scheduler::onSystemWake);
      }
      return LogindWakeListener.listen(Map.of(), scheduler::onSystemWake);
    } catch (RuntimeException | LinkageError e) {
      LOG.debug("The desktop does not announce wakes", e);
      return Cancellable.NONE;
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // A subscription still being made ends when made.
  public synchronized void close() {
    loop.close();
    background.shutdownNow();
    if (desktop != null) {
      desktop.thenAccept(Cancellable::cancel);
    }
  }
}
