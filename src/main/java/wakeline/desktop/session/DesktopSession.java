package wakeline.desktop.session;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.desktop.bus.StatusNotifierWatcher;
import wakeline.io.OperatingSystem;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.loop.ThreadLoop;

/**
 * The tray and the notifications of this login session, whatever it has of them. Any thread may
 * call it and none waits. Clicks and results come on other threads.
 */
public final class DesktopSession implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DesktopSession.class);

  /** At login the panel may come up after the app, so a tray is looked for more than once. */
  private static final List<Duration> PAUSES =
      List.of(Duration.ofSeconds(3), Duration.ofSeconds(10), Duration.ofSeconds(30));

  private final Map<String, String> environment;
  private final boolean linux = OperatingSystem.current() == OperatingSystem.LINUX;
  private final ThreadLoop thread = new ThreadLoop("wakeline-desktop");
  private final Publisher<Boolean> iconShows = new Publisher<>(false);
  private final Optional<SessionBus> bus;
  private Optional<Notifier> busNotifier = Optional.empty();
  private Optional<Tray> tray = Optional.empty();
  private Cancellable nextLook = Cancellable.NONE;

  /** Counts the icons that were taken down, so that a late word from one is dropped. */
  private int generation;

  public DesktopSession(Map<String, String> environment) {
    this.environment = environment;
    this.bus = SessionBus.of(environment).filter(_ -> linux);
  }

  /** Whether the user can see the tray icon now. */
  public Published<Boolean> iconShows() {
    return iconShows;
  }

  /** Puts an icon in the tray, if there is one. It is blank until it is given a face. */
  public void addIcon(List<Tray.Action> actions) {
    thread.execute(
        () -> {
          dropIcon();
          look(actions, PAUSES);
        });
  }

  public void show(Tray.Face face) {
    thread.execute(() -> tray.ifPresent(it -> it.show(face)));
  }

  public void removeIcon() {
    thread.execute(this::dropIcon);
  }

  /** Shows the notification, or runs {@code nowhere} if the system has no way to. */
  public void notify(Notification notification, Runnable clicked, Runnable nowhere) {
    thread.execute(
        () -> {
          busNotifier = busNotifier.or(() -> bus.map(it -> new BusNotifier(it, thread)));
          if (attempt(() -> notifier().filter(it -> it.show(notification, clicked))).isEmpty()) {
            nowhere.run();
          }
        });
  }

  public void withdraw(String subject) {
    thread.execute(() -> notifier().ifPresent(it -> it.withdraw(subject)));
  }

  @Override
  public void close() {
    thread.execute(
        () -> {
          dropIcon();
          busNotifier.ifPresent(Notifier::close);
          bus.ifPresent(SessionBus::close);
        });
    thread.close();
  }

  private Optional<Notifier> notifier() {
    return linux
        ? busNotifier
        : tray.filter(_ -> iconShows.get())
            .filter(Notifier.class::isInstance)
            .map(Notifier.class::cast);
  }

  private void look(List<Tray.Action> actions, List<Duration> pauses) {
    int mine = generation;
    Consumer<Boolean> showing =
        shows ->
            thread.execute(
                () -> {
                  if (generation == mine) {
                    iconShows.set(shows);
                  }
                });
    tray =
        attempt(() -> onTheBus(actions, showing)).or(() -> attempt(() -> byAwt(actions, showing)));
    if (tray.isEmpty() && !pauses.isEmpty()) {
      nextLook =
          thread.schedule(pauses.getFirst(), () -> look(actions, pauses.subList(1, pauses.size())));
    }
  }

  private Optional<Tray> onTheBus(List<Tray.Action> actions, Consumer<Boolean> showing) {
    return SessionBus.of(environment)
        .filter(own -> linux && own.mayHave(StatusNotifierWatcher.NAME))
        .flatMap(own -> BusTray.open(own, thread, actions, showing));
  }

  private Optional<Tray> byAwt(List<Tray.Action> actions, Consumer<Boolean> showing) {
    return !linux || XEmbed.hasTray(environment)
        ? AwtTray.open(actions, showing)
        : Optional.empty();
  }

  private void dropIcon() {
    generation++;
    nextLook.cancel();
    tray.ifPresent(Tray::close);
    tray = Optional.empty();
    iconShows.set(false);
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
