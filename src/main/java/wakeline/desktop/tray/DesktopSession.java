package wakeline.desktop.tray;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.desktop.dbus.Bus;
import wakeline.io.OperatingSystem;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.loop.ThreadLoop;

/**
 * Offers the tray icon and notifications, where this login session has them. Any thread may call it
 * without blocking, and callbacks run on other threads.
 */
public final class DesktopSession implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DesktopSession.class);

  /** At login the panel may start after the app, so the search for a tray is repeated. */
  private static final List<Duration> RETRY_DELAYS =
      List.of(Duration.ofSeconds(3), Duration.ofSeconds(10), Duration.ofSeconds(30));

  private final Map<String, String> environment;
  private final boolean linux = OperatingSystem.current() == OperatingSystem.LINUX;

  /** Calls to the desktop block and must keep their order, so they have a loop of their own. */
  private final ThreadLoop loop = new ThreadLoop("wakeline-desktop");

  private final Publisher<Boolean> iconVisible = new Publisher<>(false);
  private final Optional<Bus> bus;
  private Optional<Notifier> busNotifier = Optional.empty();
  private Optional<StatusIcon> tray = Optional.empty();
  private Cancellable retry = Cancellable.NONE;

  /** This counts the removed icons, so that a late callback from one is ignored. */
  private int generation;

  public DesktopSession(Map<String, String> environment) {
    this.environment = environment;
    this.bus = Bus.session(environment).filter(_ -> linux);
  }

  public Published<Boolean> iconVisible() {
    return iconVisible;
  }

  /** Puts an icon in the tray, if there is one. It is blank until {@link #show} is called. */
  public void addIcon(List<StatusIcon.Action> actions) {
    loop.execute(
        () -> {
          dropIcon();
          findTray(actions, RETRY_DELAYS);
        });
  }

  public void show(StatusIcon.Content content) {
    loop.execute(() -> tray.ifPresent(it -> it.show(content)));
  }

  public void removeIcon() {
    loop.execute(this::dropIcon);
  }

  /** Shows the notification, or runs the fallback if the system cannot. */
  public void notify(Notification notification, Runnable onClick, Runnable fallback) {
    loop.execute(
        () -> {
          busNotifier = busNotifier.or(() -> bus.map(it -> new BusNotifier(it, loop)));
          if (attempt(() -> notifier().filter(it -> it.show(notification, onClick))).isEmpty()) {
            fallback.run();
          }
        });
  }

  public void withdraw(String subject) {
    loop.execute(() -> notifier().ifPresent(it -> it.withdraw(subject)));
  }

  @Override
  public void close() {
    loop.execute(
        () -> {
          dropIcon();
          busNotifier.ifPresent(Notifier::close);
          bus.ifPresent(Bus::close);
        });
    loop.close();
  }

  private Optional<Notifier> notifier() {
    return linux
        ? busNotifier
        : tray.filter(_ -> iconVisible.get())
            .filter(Notifier.class::isInstance)
            .map(Notifier.class::cast);
  }

  private void findTray(List<StatusIcon.Action> actions, List<Duration> retryDelays) {
    int current = generation;
    Consumer<Boolean> onVisibilityChange =
        shows ->
            loop.execute(
                () -> {
                  if (generation == current) {
                    iconVisible.set(shows);
                  }
                });
    tray =
        attempt(() -> openBusTray(actions, onVisibilityChange))
            .or(() -> attempt(() -> openAwtTray(actions, onVisibilityChange)));
    if (tray.isEmpty() && !retryDelays.isEmpty()) {
      retry =
          loop.schedule(
              retryDelays.getFirst(),
              () -> findTray(actions, retryDelays.subList(1, retryDelays.size())));
    }
  }

  private Optional<StatusIcon> openBusTray(
      List<StatusIcon.Action> actions, Consumer<Boolean> onVisibilityChange) {
    return Bus.session(environment)
        .filter(_ -> linux)
        .flatMap(own -> BusTray.open(own, loop, actions, onVisibilityChange));
  }

  private Optional<StatusIcon> openAwtTray(
      List<StatusIcon.Action> actions, Consumer<Boolean> onVisibilityChange) {
    return !linux || XEmbed.hasTray(environment)
        ? AwtTray.open(actions, onVisibilityChange)
        : Optional.empty();
  }

  private void dropIcon() {
    generation++;
    retry.cancel();
    tray.ifPresent(StatusIcon::close);
    tray = Optional.empty();
    iconVisible.set(false);
  }

  /** A missing library or an odd bus address means only that this desktop lacks the service. */
  private static <T> Optional<T> attempt(Supplier<Optional<T>> service) {
    try {
      return service.get();
    } catch (RuntimeException | LinkageError e) {
      LOG.info("A desktop service cannot be used: {}", e.toString());
      return Optional.empty();
    }
  }
}
